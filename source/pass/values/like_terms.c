/* Flattens a tree of integer arithmetic into one sum and gathers its like terms, where that is shorter. This
 * is reassociation.
 *
 *     x + 2x + y - 3y + 4 - 1    ->    3x - 2y + 3
 *
 * The tree ends at values that have other users. Scalar evolution gives its polynomial, which is built again
 * if that takes fewer instructions.
 *
 * Preserves the CFG.
 */
#include "analysis/motion/motion.h"
#include "pass/loop/expansion.h"
#include "pass/pass.h"
#include "support/bits.h"

enum { MAX_TREE = 64, MAX_GLANCE = 16, TREES_PER_BATCH = 32 };

typedef struct Gatherer {
    Module *module;
    LoopNest nest;
    /* Looking through a value that has other users can find more to cancel, or can compute it a second time.
     */
    Evolution *deep, *shallow;
    Scope batch; /* holds those two, which start afresh now and then so that old sums do not pile up */
    uint32_t tree_count;
    IdMap *lost_uses;
    IdMap *absorbed; /* the nodes that have been looked at with a root above them */
} Gatherer;

static bool is_inner_node(const Module *module, InstId id) {
    return is_arithmetic(module, id) && opcode_of(module, id) != OpBitwiseOr;
}

static bool is_scaling(Opcode opcode) { return opcode == OpIMul || opcode == OpShiftLeftLogical; }

/* Terms can only combine if a value comes up twice, or if what would die with the root holds two constants
 * that meet: two that are added, or two factors with a product above one. Finding that out is far cheaper
 * than the sum, and for most trees it is the end: then their private nodes count as absorbed. */
static bool glance_finds_like_terms(Gatherer *gatherer, InstId root) {
    const Module *module = gatherer->module;
    InstId nodes[MAX_GLANCE];
    nodes[0] = root;
    uint32_t count = 1, private_nodes = 0;
    uint32_t addends = 0, factors = 0, scaled = 0; /* the last has a bit for each node below a product */
    bool has_scaled_factor = false;
    for (uint32_t done = 0; done < count && count < MAX_GLANCE; done++) {
        if (!is_inner_node(module, nodes[done])) continue;
        bool would_die = !done || use_count(module, nodes[done]) == 1;
        private_nodes |= (uint32_t)would_die << done;
        bool scales = is_scaling(opcode_of(module, nodes[done])), is_scaled = scaled >> done & 1;
        FOR_EACH_OPERAND (value, module, inst_at(module, nodes[done])) {
            if (is_constant(module, value)) {
                addends += would_die && !scales;
                factors += would_die && scales;
                has_scaled_factor |= would_die && scales && is_scaled;
                continue;
            }
            for (uint32_t i = 0; i < count; i++)
                if (nodes[i] == value) return true;
            if (count == MAX_GLANCE) break;
            scaled |= (uint32_t)(scales || is_scaled) << count;
            nodes[count++] = value;
        }
    }
    if (addends > 1 || (factors > 1 && has_scaled_factor)) return true;
    /* What the whole tree lacks, its parts lack too. */
    for (uint32_t left = count < MAX_GLANCE ? private_nodes & ~1u : 0; left; left &= left - 1)
        map_set(gatherer->absorbed, nodes[trailing_zeros(left)], true);
    return false;
}

static bool is_symbol_of(const Evolution *evolution, const Sum *sum, InstId value) {
    FOR_EACH_TERM (term, sum)
        for (uint32_t i = 0; i < term->degree; i++)
            if (value_of_symbol(evolution, term->factors[i]) == value) return true;
    return false;
}

/* How many operations die with the root, in its own loop, if the sum takes its place. */
static uint32_t count_savings(Gatherer *gatherer, const Evolution *evolution, InstId root, const Sum *sum) {
    const Module *module = gatherer->module;
    InstId dying[MAX_TREE] = {root};
    uint32_t count = 1, savings = 0;
    map_clear(gatherer->lost_uses);
    for (uint32_t done = 0; done < count; done++) {
        savings += opcode_of(module, dying[done]) != OpBitcast;
        map_add(gatherer->absorbed, dying[done]);
        FOR_EACH_OPERAND (value, module, inst_at(module, dying[done])) {
            if (!is_inner_node(module, value) || count == MAX_TREE) continue;
            map_set(gatherer->lost_uses, value, map_get(gatherer->lost_uses, value) + 1);
            bool is_here = block_at(module, block_of(module, value))->loop ==
                           block_at(module, block_of(module, root))->loop;
            if (is_here && map_get(gatherer->lost_uses, value) == use_count(module, value) &&
                !is_symbol_of(evolution, sum, value))
                dying[count++] = value;
        }
    }
    return savings;
}

static bool gather_with(Gatherer *gatherer, Evolution *evolution, InstId root) {
    Module *module = gatherer->module;
    const Sum *sum = evolution_of(evolution, root);
    if (is_symbol_of(evolution, sum, root) || sum_size(sum) >= count_savings(gatherer, evolution, root, sum))
        return false;
    Builder builder = builder_before(module, root);
    build_as(&builder, root, AS_ADDRESS);
    InstId value = build_sum(&builder, evolution, sum, type_id_of(module, root));
    if (can_stand_for(module, value, root)) replace_inst(module, root, value);
    return true;
}

static void begin_batch(Gatherer *gatherer, Function *function) {
    Module *module = gatherer->module;
    if (gatherer->deep) {
        end_scope(module->context, gatherer->batch);
    } else {
        gatherer->nest = find_loops(function);
        gatherer->lost_uses = new_map(module);
    }
    gatherer->batch = begin_scope(module->context);
    gatherer->deep = new_evolution(&gatherer->nest);
    gatherer->shallow = new_evolution(&gatherer->nest);
    gatherer->shallow->stops_at_shared = true;
}

static bool gather(Gatherer *gatherer, Function *function, InstId root) {
    if (!use_count(gatherer->module, root) || map_get(gatherer->absorbed, root) ||
        !glance_finds_like_terms(gatherer, root))
        return false;
    if (gatherer->tree_count++ % TREES_PER_BATCH == 0) begin_batch(gatherer, function);
    return gather_with(gatherer, gatherer->deep, root) || gather_with(gatherer, gatherer->shallow, root);
}

/* Backwards, so that a tree is met at its root. */
bool gather_like_terms(Function *function) {
    if (reads_clock(function)) return false;
    Gatherer gatherer = {.module = function->module, .absorbed = new_map(function->module)};
    bool changed = false;
    FOR_EACH_BLOCK_REVERSE (block, function)
        FOR_EACH_INST_REVERSE (id, function->module, block)
            if (is_inner_node(function->module, id)) changed |= gather(&gatherer, function, id);
    return changed;
}
