/* Gives each member of a small struct that is put together for a phi a phi of its own.
 *
 *     s = phi(S(0, a), S(1, b)); if (s.tag) ...    ->    tag = phi(0, 1); if (tag) ...
 *
 * Iterators and optional values come like this from Rust, and hide counters and flags from the other passes.
 * The reducer removes the extracts and constructs that this leaves.
 *
 * Preserves the CFG.
 */
#include "pass/values/split_phis.h"

#include "reduce/shapes.h"

enum { MAX_SPLIT_MEMBERS = 8, MAX_SPLIT_DEPTH = 3 };

InstId build_member_phi(Module *module, InstId phi, uint32_t index) {
    BlockId block = block_of(module, phi);
    InstId part = add_phi(module, block, member_type(module, type_id_of(module, phi), index), NULL);
    inherit_decorations(module, part, phi, AS_CARRIER);
    inherit_member_precision(module, part, type_id_of(module, phi), index);
    FOR_EACH (BlockId, predecessor, block_at(module, block)->predecessors) {
        Builder builder = builder_before_terminator(module, predecessor);
        build_as(&builder, part, AS_CARRIER);
        InstId input = phi_input(module, phi, predecessor_index);
        InstId member = block_of(module, input) ? NO_INST : constant_member(module, input, index);
        set_operand(module, part, predecessor_index,
                    member ? member : build_extract(&builder, input, &index, 1));
    }
    return part;
}

void split_phi(Module *module, InstId phi, uint32_t members) {
    TypeId type = type_id_of(module, phi);
    uint32_t count = type_at(module, type)->length;
    InstId parts[MAX_TRACKED_MEMBERS];
    for (uint32_t i = 0; i < count; i++)
        parts[i] = members >> i & 1 ? build_member_phi(module, phi, i)
                                    : make_undef(module, member_type(module, type, i));
    Builder builder = builder_after_phis(module, block_of(module, phi));
    build_as(&builder, phi, AS_ADDRESS);
    replace_inst(module, phi, build_construct(&builder, type, parts, count));
}

static bool can_split(const Module *module, InstId phi) {
    const Type *type = type_of(module, phi);
    return type->kind == TYPE_STRUCT && type->length && type->length <= MAX_SPLIT_MEMBERS &&
           can_be_constant(type) && !(inst_at(module, phi)->flags & INST_DECORATED);
}

/* An input that arrives whole would have to be taken apart. */
static bool pays_to_split(const Module *module, InstId phi) {
    bool is_put_together = false;
    FOR_EACH_OPERAND (input, module, inst_at(module, phi)) {
        Opcode opcode = opcode_of(module, input);
        if (block_of(module, input) && !is_regrouping(opcode) && opcode != OpPhi &&
            opcode != OpCompositeExtract)
            return false;
        is_put_together |= is_regrouping(opcode);
    }
    return is_put_together;
}

static bool split_once(Function *function) {
    Module *module = function->module;
    bool changed = false;
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_PHI (phi, module, block) {
            if (!can_split(module, phi) || !pays_to_split(module, phi)) continue;
            split_phi(module, phi, UINT32_MAX);
            changed = true;
        }
    }
    return changed;
}

/* A loop's phi may only be fed by constructs once the phis inside the loop are split. */
bool split_struct_phis(Function *function) {
    uint32_t rounds = 0;
    while (rounds < MAX_SPLIT_DEPTH && split_once(function)) rounds++;
    return rounds;
}
