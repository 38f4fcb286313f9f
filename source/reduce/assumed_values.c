/* Replaces what is loaded from a member of a block by the value that --assume gives it.
 *
 *     --assume gamma=2        pow(c, p.gamma)    ->    pow(c, 2.0)
 *
 * A vector goes once all its lanes are known. Until then, the extracts and shuffles of its known lanes do.
 */
#include "analysis/range/assumptions.h"
#include "reduce/reducers.h"

static bool may_come_from_block(Opcode opcode) {
    return opcode == OpLoad || opcode == OpCompositeExtract || opcode == OpVectorShuffle;
}

static InstId reduce_to_assumed_value(Reduction *reduction, void *state, InstId id) {
    (void)state;
    Module *module = reduction->module;
    const Type *type = type_of(module, id);
    if (!type->lanes || !can_be_constant(type)) return NO_INST;
    uint64_t lanes[MAX_LANES];
    for (uint32_t lane = 0; lane < type->lanes; lane++) {
        const KnownMember *assumption = assumption_about(module, id, lane);
        if (!assumption || assumption->low != assumption->high) return NO_INST;
        lanes[lane] = assumption->low;
    }
    return make_lanes(module, type_id_of(module, id), lanes);
}

const Reducer ASSUMPTION_REDUCER = {
    .reduce = reduce_to_assumed_value, .concerns = may_come_from_block, .dependency = DEPENDS_ON_OPERANDS};
