/* Removes copies, and phis that are copies in disguise.
 *
 *     x = phi(a, x, undef);    ->    a
 */
#include "reduce/reducers.h"

enum { MAX_WEB = 24 };

/* Assumes that a loop's phi equals the value it starts with, and looks through the phis that feed it for a
 * reason why not. */
static InstId sole_value_of_web(const Module *module, InstId phi) {
    BlockId header = block_of(module, phi);
    InstId web[MAX_WEB] = {phi}, value = NO_INST;
    for (uint32_t count = 1, done = 0; done < count; done++) {
        FOR_EACH_OPERAND (input, module, inst_at(module, web[done])) {
            if (opcode_of(module, input) != OpPhi ||
                !construct_holds(module, header, block_of(module, input))) {
                if (value && value != input) return NO_INST;
                value = input;
                continue;
            }
            uint32_t position = 0;
            while (position < count && web[position] != input) position++;
            if (position == MAX_WEB) return NO_INST;
            if (position == count) web[count++] = input;
        }
    }
    return value;
}

static InstId reduce_phi(const Reduction *reduction, InstId phi) {
    Module *module = reduction->module;
    BlockId block = block_of(module, phi);
    InstId value = NO_INST;
    bool skips_undef = false;
    FOR_EACH (BlockId, predecessor, block_at(module, block)->predecessors) {
        InstId input = phi_input(module, phi, predecessor_index);
        if (input == phi || input == value || !is_edge_live(reduction, predecessor, block)) continue;
        if (is_undef(module, input))
            skips_undef = true;
        else if (value)
            return is_loop_header(module, block) ? sole_value_of_web(module, phi) : NO_INST;
        else
            value = input;
    }
    if (!value) return make_undef(module, type_id_of(module, phi));
    /* A value that comes in on every live edge dominates the phi. One that stands in for undef may not. */
    if (skips_undef && (block_of(module, value) == block || !is_available_in(module, value, block)))
        return NO_INST;
    return value;
}

static bool may_be_copy(Opcode opcode) {
    return opcode == OpPhi || opcode == OpCopyObject || opcode == OpCopyLogical || opcode == OpBitcast;
}

static InstId reduce_copy(Reduction *reduction, void *state, InstId id) {
    (void)state;
    const Module *module = reduction->module;
    if (opcode_of(module, id) == OpPhi) return reduce_phi(reduction, id);
    InstId source = sole_operand(module, id);
    /* Few instructions may consume an OpSampledImage itself, and any may consume its copy. */
    if (opcode_of(module, source) == OpSampledImage) return NO_INST;
    return type_id_of(module, source) == type_id_of(module, id) ? source : NO_INST;
}

const Reducer COPY_REDUCER = {
    .reduce = reduce_copy, .concerns = may_be_copy, .dependency = DEPENDS_ON_OPERANDS};
