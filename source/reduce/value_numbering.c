/* Computes each value once. This is dominator-based global value numbering (GVN).
 *
 *     x = a * b; ...; y = b * a;    ->    x = a * b; ...; y = x;
 *
 * The table holds the latest instruction of each form. It stands in for a later one if it dominates it.
 */
#include "reduce/reducers.h"

enum { SMALL_FUNCTION = 512 };

void *new_value_table(Module *module, uint32_t inst_count) {
    HashTable *table = NEW_ARRAY(module->scratch, HashTable, 1);
    /* A collision costs more than clearing a few slots does, as long as the table stays in the cache. */
    *table = hash_table(module->scratch, inst_count < SMALL_FUNCTION ? 2 * inst_count + 32 : inst_count);
    return table;
}

static void *begin_numbering(Reduction *reduction) {
    return new_value_table(reduction->module, count_insts(reduction->function));
}

/* Derivatives depend on the invocations that run the block, and phis on the edges into it. */
static bool is_tied_to_block(Opcode opcode, Effects effects) {
    return ((effects & EFFECT_CONVERGENT) != 0) | (opcode == OpPhi);
}

static bool is_equal(const Module *module, InstId id, InstId other_id) {
    const Inst *inst = inst_at(module, id), *other = inst_at(module, other_id);
    if (inst->opcode != other->opcode || inst->type != other->type ||
        inst->operand_count != other->operand_count || inst->literal_count != other->literal_count)
        return false;
    bool is_swapped = is_commutative((Opcode)inst->opcode) && inst->operands[0] != other->operands[0];
    for (uint32_t i = 0; i < inst->operand_count + inst->literal_count; i++)
        if (inst->operands[i] != other->operands[i < 2 ? i ^ is_swapped : i]) return false;
    return true;
}

/* Operands and literals alike, with no loop for the first three. The first two may be swapped, whatever the
 * opcode. The engine has resolved the operands. */
static uint32_t hash_value(const Inst *inst, BlockId tie) {
    const uint32_t *words = (const uint32_t *)inst->operands,
                   count = inst->operand_count + inst->literal_count;
    uint64_t hash =
        ((uint64_t)inst->type + tie) << 15 | (uint32_t)inst->opcode << 4 | (inst->flags & INST_NON_UNIFORM);
    if (UNLIKELY(!count)) return hash_mix(0, (uint32_t)hash);
    uint64_t first = words[0], second = words[count > 1], last = count > 2 ? words[count - 1] : 0;
    hash = hash * 0xd6e8feb86659fd93u + last * 0xbf58476d1ce4e5b9u;
    hash = (hash + first * first + second * second) * 0x9e3779b97f4a7c15u;
    for (uint32_t i = 3; i < count; i++) hash = (hash + words[i - 1]) * 0x9e3779b97f4a7c15u;
    return (uint32_t)(hash >> 32);
}

static InstId reuse_earlier(Module *module, HashSlot *slot, InstId id, bool is_tied) {
    const Inst *inst = inst_at(module, id);
    InstId earlier_id = slot->value;
    Inst *earlier = inst_at(module, earlier_id);
    bool reaches = is_tied ? earlier->block == inst->block : dominates(module, earlier->block, inst->block);
    bool is_alike = can_share_precision(module, earlier_id, id) &&
                    !((earlier->flags ^ inst->flags) & (INST_NON_UNIFORM | INST_DECORATED)) &&
                    (!(inst->flags & INST_DECORATED) || same_decorations(module, earlier_id, id));
    if (earlier_id == id || !reaches || !is_alike) {
        slot->value = id;
        return NO_INST;
    }
    merge_decorations(module, earlier_id, id);
    return earlier_id;
}

static NEVER_INLINE InstId look_among_alike(Module *module, HashTable *table, HashSlot *slot, InstId id,
                                            bool is_tied) {
    uint32_t hash = slot->hash;
    while (slot->value && !is_equal(module, slot->value, id)) slot = hash_next(table, slot, hash);
    if (slot->value) return reuse_earlier(module, slot, id, is_tied);
    hash_fill(table, slot, hash, id);
    return NO_INST;
}

static InstId number_value(Reduction *reduction, void *state, InstId id) {
    HashTable *table = state;
    Module *module = reduction->module;
    const Inst *inst = inst_at(module, id);
    Effects effects = OPCODE_EFFECTS[inst->opcode];
    if (UNLIKELY(effects & EFFECT_TEXTURE)) effects = effects_of(module, id);
    if (UNLIKELY(!effects || effects & (EFFECT_READS | EFFECT_WRITES))) return NO_INST;

    bool is_tied = is_tied_to_block((Opcode)inst->opcode, effects);
    uint32_t hash = hash_value(inst, is_tied ? inst->block : NO_BLOCK);
    HashSlot *slot = hash_first(table, hash);
    if (slot->value) return look_among_alike(module, table, slot, id, is_tied);
    hash_fill(table, slot, hash, id);
    return NO_INST;
}

static bool may_repeat(Opcode opcode) { return !(opcode_effects(opcode) & (EFFECT_READS | EFFECT_WRITES)); }

const Reducer VALUE_NUMBERING_REDUCER = {
    .reduce = number_value, .concerns = may_repeat, .begin_sweep = begin_numbering};
