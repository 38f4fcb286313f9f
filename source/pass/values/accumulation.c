/* Adds a sum of products to a value one product at a time, under --fast-math, so that the driver can fuse
 * every addition with its multiplication.
 *
 *     s + (a * b + c * d)    ->    (s + a * b) + c * d          three operations become two
 *     s + M * v              ->    s + M[0] * v.x + M[1] * v.y + ...
 *
 * A sum of products on its own starts with a bare multiplication and ends with a bare addition. Threading the
 * other value through it saves the one. Dot products and products of a matrix and a vector are such sums too,
 * and are spelled out. No FMA is formed here, since that is the driver's choice.
 *
 * Needs the freedom to reassociate, which precise and invariant results withhold. Preserves the CFG.
 */
#include "analysis/module/float_mode.h"
#include "pass/pass.h"

enum { MAX_PRODUCTS = 16 };

static bool may_take_apart(const Module *module, InstId id, InstId sum) {
    return use_count(module, id) == 1 && block_of(module, id) == block_of(module, sum) &&
           is_relaxed(module, id) == is_relaxed(module, sum) && !has_pinned_decorations(module, id) &&
           has_float_freedoms(module, id, MAY_ASSUME_IEEE | MAY_REASSOCIATE);
}

static bool is_lone_product(const Module *module, InstId id) {
    Opcode opcode = opcode_of(module, id);
    return (opcode == OpFMul || opcode == OpVectorTimesScalar) && use_count(module, id) == 1;
}

typedef struct Products {
    InstId items[MAX_PRODUCTS];
    uint32_t count;
} Products;

/* Reads a chain of additions that has a product at each link and at its start. The last product comes first.
 */
static bool read_products(const Module *module, InstId chain, InstId sum, Products *products) {
    for (products->count = 0; products->count < MAX_PRODUCTS - 1;) {
        if (opcode_of(module, chain) != OpFAdd || !may_take_apart(module, chain, sum)) break;
        uint32_t side = is_lone_product(module, right_operand(module, chain));
        if (!is_lone_product(module, operand(module, chain, side))) return false;
        products->items[products->count++] = operand(module, chain, side);
        chain = operand(module, chain, !side);
    }
    products->items[products->count++] = chain;
    return products->count > 1 && is_lone_product(module, chain);
}

static bool is_inner_product(const Module *module, InstId id, InstId sum) {
    Opcode opcode = opcode_of(module, id);
    return (opcode == OpMatrixTimesVector || opcode == OpDot) && may_take_apart(module, id, sum) &&
           type_of(module, right_operand(module, id))->scalar == type_of(module, id)->scalar;
}

static InstId accumulate_inner_product(Builder *builder, InstId total, InstId product) {
    Module *module = builder->module;
    TypeId type = type_id_of(module, product);
    InstId left = left_operand(module, product), right = right_operand(module, product);
    Opcode opcode = opcode_of(module, product) == OpDot ? OpFMul : OpVectorTimesScalar;
    for (uint32_t i = 0; i < type_of(module, right)->lanes; i++) {
        InstId part = build_extract(builder, left, &i, 1), weight = build_extract(builder, right, &i, 1);
        total = build_binary(builder, OpFAdd, type, total, build_binary(builder, opcode, type, part, weight));
    }
    return total;
}

static bool thread_through(Module *module, InstId sum, InstId total, InstId addend) {
    Builder builder = builder_before(module, sum);
    build_as(&builder, sum, AS_STEP);
    Products products;
    if (is_inner_product(module, addend, sum)) {
        total = accumulate_inner_product(&builder, total, addend);
    } else if (read_products(module, addend, sum, &products)) {
        while (products.count)
            total = build_binary(&builder, OpFAdd, type_id_of(module, sum), total,
                                 products.items[--products.count]);
    } else {
        return false;
    }
    replace_inst(module, sum, total);
    return true;
}

bool chain_accumulations(Function *function) {
    Module *module = function->module;
    bool changed = false;
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INST (id, module, block) {
            if (opcode_of(module, id) != OpFAdd || !type_of(module, id)->lanes) continue;
            InstId left = left_operand(module, id), right = right_operand(module, id);
            /* Beside a product, this addition is fused already. */
            if (is_lone_product(module, left) || is_lone_product(module, right) ||
                has_pinned_decorations(module, id) ||
                !has_float_freedoms(module, id, MAY_ASSUME_IEEE | MAY_REASSOCIATE))
                continue;
            changed |= thread_through(module, id, left, right) || thread_through(module, id, right, left);
        }
    }
    return changed;
}
