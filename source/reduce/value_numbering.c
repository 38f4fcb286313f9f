/* Computes each value once.
 *
 *     x = a * b; ...; y = b * a;    ->    x = a * b; ...; y = x;
 *
 * The table holds the latest instruction of each form. It stands in for a later one if it dominates it.
 */
#include "reduce/reducers.h"

static void *begin_numbering(Reduction *reduction) {
    HashTable *table = NEW_ARRAY(reduction->module->scratch, HashTable, 1);
    *table = hash_table(reduction->module->scratch, 64 + 4 * reduction->function->blocks.count);
    return table;
}

/* Derivatives depend on the invocations that run the block, and phis on the edges into it. */
static bool is_tied_to_block(Opcode opcode, Effects effects) {
    return effects & EFFECT_CONVERGENT || opcode == OpPhi;
}

static bool is_equal(const Module *module, InstId id, InstId other) {
    InstForm form = form_of(module, other);
    if (has_form(module, id, &form)) return true;
    if (!is_commutative(form.opcode) || form.operand_count > 3) return false;
    InstId swapped[3] = {form.operands[1], form.operands[0], form.operands[form.operand_count - 1]};
    form.operands = swapped;
    return has_form(module, id, &form);
}

static uint32_t hash_value(const Module *module, const Inst *inst) {
    uint32_t hash = hash_mix((uint32_t)inst->opcode << 16 | (inst->flags & INST_NON_UNIFORM), inst->type),
             next = 0;
    if (is_commutative((Opcode)inst->opcode)) {
        InstId left = operand_of(module, inst, 0), right = operand_of(module, inst, 1);
        hash = hash_mix(hash_mix(hash, left < right ? left : right), left < right ? right : left);
        next = 2;
    }
    for (; next < inst->operand_count; next++) hash = hash_mix(hash, operand_of(module, inst, next));
    for (uint32_t i = 0; i < inst->literal_count; i++) hash = hash_mix(hash, literals_of(inst)[i]);
    return hash;
}

/* The survivor promises what both promised, and is as precise as either had to be. */
static void merge_decorations(Inst *survivor, const Inst *other) {
    enum { PROMISES = INST_RELAXED_PRECISION | INST_NO_SIGNED_WRAP | INST_NO_UNSIGNED_WRAP };
    survivor->flags &= (uint16_t)(other->flags | ~PROMISES);
    survivor->flags |= other->flags & INST_NO_CONTRACTION;
}

static InstId number_value(Reduction *reduction, void *state, InstId id) {
    HashTable *table = state;
    const Module *module = reduction->module;
    const Inst *inst = inst_at(module, id);
    Effects effects = effects_of(module, id);
    if (effects & (EFFECT_READS | EFFECT_WRITES)) return NO_INST;

    uint32_t hash = hash_value(module, inst);
    if (is_tied_to_block((Opcode)inst->opcode, effects)) hash = hash_mix(hash, inst->block);
    HashSlot *slot = hash_first(table, hash);
    while (slot->value && !is_equal(module, slot->value, id)) slot = hash_next(table, slot, hash);
    if (!slot->value) {
        hash_fill(table, slot, hash, id);
        return NO_INST;
    }

    InstId earlier_id = slot->value;
    Inst *earlier = inst_at(module, earlier_id);
    bool reaches = is_tied_to_block((Opcode)inst->opcode, effects)
                       ? earlier->block == inst->block
                       : dominates(module, earlier->block, inst->block);
    bool is_alike = !((earlier->flags ^ inst->flags) & (INST_NON_UNIFORM | INST_DECORATED)) &&
                    (!(inst->flags & INST_DECORATED) || same_decorations(module, earlier_id, id));
    if (earlier_id == id || !reaches || !is_alike) {
        slot->value = id;
        return NO_INST;
    }
    merge_decorations(earlier, inst);
    return earlier_id;
}

static bool may_repeat(Opcode opcode) { return !(opcode_effects(opcode) & (EFFECT_READS | EFFECT_WRITES)); }

const Reducer VALUE_NUMBERING_REDUCER = {
    .reduce = number_value, .concerns = may_repeat, .begin_sweep = begin_numbering};
