/* Multiplies a chain of matrices in its cheapest order, under --fast-math. This is matrix chain
 * reassociation.
 *
 *     (P * V * M) * position    ->    P * (V * (M * position))          144 multiplications become 48
 *
 * A vector counts as a matrix of one column or one row. A product of two matrices is dissolved into its
 * users, if they are all products in the same loop, and need fewer multiplications that way than they and it
 * do now. The walk goes backwards, so a product's users are final when it is weighed, and a whole chain
 * unravels from its end.
 *
 * Needs the freedom to reassociate, which precise and invariant results withhold. Preserves the CFG.
 */
#include "analysis/module/float_mode.h"
#include "pass/pass.h"

enum { MAX_USERS = 4 };

typedef struct Users {
    InstId items[MAX_USERS];
    uint32_t count;
} Users;

typedef struct Chains {
    Module *module;
    VECTOR(Users) users;
    IdMap *positions; /* from a product of matrices to its users' position, plus one */
} Chains;

typedef struct Shape {
    uint32_t rows, columns;
} Shape;

static bool is_product(Opcode opcode) {
    return opcode == OpMatrixTimesMatrix || opcode == OpMatrixTimesVector || opcode == OpVectorTimesMatrix;
}

static bool may_reassociate(const Module *module, InstId id) {
    return !has_pinned_decorations(module, id) &&
           has_float_freedoms(module, id, MAY_ASSUME_IEEE | MAY_REASSOCIATE);
}

static Shape shape_of(const Module *module, InstId value, bool is_left) {
    const Type *type = type_of(module, value);
    if (type->kind == TYPE_MATRIX) return (Shape){type_at(module, type->element)->lanes, type->length};
    return is_left ? (Shape){1, type->lanes} : (Shape){type->lanes, 1};
}

static uint32_t multiplications(Shape left, Shape right) { return left.rows * left.columns * right.columns; }
static Shape shape_of_product(Shape left, Shape right) { return (Shape){left.rows, right.columns}; }

static uint32_t cost_of(const Module *module, InstId product) {
    return multiplications(shape_of(module, left_operand(module, product), true),
                           shape_of(module, right_operand(module, product), false));
}

/* Of the two products that take the user's place. */
static uint32_t cost_without(const Module *module, InstId product, InstId user) {
    Shape a = shape_of(module, left_operand(module, product), true);
    Shape b = shape_of(module, right_operand(module, product), false);
    if (left_operand(module, user) == product) {
        Shape c = shape_of(module, right_operand(module, user), false);
        return multiplications(b, c) + multiplications(a, shape_of_product(b, c));
    }
    Shape c = shape_of(module, left_operand(module, user), true);
    return multiplications(c, a) + multiplications(shape_of_product(c, a), b);
}

static void note_user(Chains *chains, InstId user) {
    Module *module = chains->module;
    FOR_EACH_OPERAND (value, module, inst_at(module, user)) {
        if (opcode_of(module, value) != OpMatrixTimesMatrix) continue;
        if (!map_get(chains->positions, value)) {
            PUSH(module->scratch, chains->users, (Users){0});
            map_set(chains->positions, value, chains->users.count);
        }
        Users *users = &chains->users.items[map_get(chains->positions, value) - 1];
        bool is_noted = false;
        for (uint32_t i = 0; i < users->count; i++) is_noted |= users->items[i] == user;
        if (!is_noted && users->count < MAX_USERS) users->items[users->count++] = user;
    }
}

/* Those that still use it. A user on both sides counts once, so that its product stays. */
static Users users_of(const Chains *chains, InstId product) {
    const Module *module = chains->module;
    uint32_t position = map_get(chains->positions, product);
    Users noted = position ? chains->users.items[position - 1] : (Users){0}, users = {0};
    for (uint32_t i = 0; i < noted.count; i++)
        if (!is_removed(module, noted.items[i])) users.items[users.count++] = noted.items[i];
    return users;
}

static bool dissolving_pays(const Module *module, InstId product, const Users *users) {
    if (users->count != use_count(module, product) || !may_reassociate(module, product)) return false;
    uint32_t before = cost_of(module, product), after = 0;
    for (uint32_t i = 0; i < users->count; i++) {
        InstId user = users->items[i];
        if (block_at(module, block_of(module, user))->loop !=
                block_at(module, block_of(module, product))->loop ||
            !may_reassociate(module, user))
            return false;
        before += cost_of(module, user);
        after += cost_without(module, product, user);
    }
    return after < before && (users->count == 1 || module->settings.goal == GOAL_SPEED);
}

static InstId build_product(Chains *chains, Builder *builder, InstId left, InstId right) {
    Module *module = chains->module;
    Shape shape = shape_of_product(shape_of(module, left, true), shape_of(module, right, false));
    Opcode opcode = shape.rows == 1      ? OpVectorTimesMatrix
                    : shape.columns == 1 ? OpMatrixTimesVector
                                         : OpMatrixTimesMatrix;
    TypeId type =
        vector_type(module, type_of(module, left)->scalar, shape.rows == 1 ? shape.columns : shape.rows);
    if (opcode == OpMatrixTimesMatrix) type = matrix_type(module, type, shape.columns);
    InstId product = build_binary(builder, opcode, type, left, right);
    note_user(chains, product);
    return product;
}

static void dissolve_into(Chains *chains, InstId product, InstId user) {
    Module *module = chains->module;
    InstId a = left_operand(module, product), b = right_operand(module, product);
    InstId left = left_operand(module, user), right = right_operand(module, user);
    Builder builder = builder_before(module, user);
    build_as(&builder, user, AS_STEP);
    if (!is_relaxed(module, product)) build_at_full_precision(&builder);
    replace_inst(module, user,
                 left == product
                     ? build_product(chains, &builder, a, build_product(chains, &builder, b, right))
                     : build_product(chains, &builder, build_product(chains, &builder, left, a), b));
}

bool order_matrix_chains(Function *function) {
    Module *module = function->module;
    Chains chains = {.module = module, .positions = new_map(module)};
    bool changed = false;
    FOR_EACH_BLOCK_REVERSE (block, function) {
        FOR_EACH_INST_REVERSE (id, module, block) {
            if (!is_product(opcode_of(module, id))) continue;
            Users users = users_of(&chains, id);
            if (!users.count || !dissolving_pays(module, id, &users)) {
                note_user(&chains, id);
                continue;
            }
            for (uint32_t i = 0; i < users.count; i++) dissolve_into(&chains, id, users.items[i]);
            remove_inst(module, id);
            changed = true;
        }
    }
    return changed;
}
