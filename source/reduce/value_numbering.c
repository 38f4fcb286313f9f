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

static bool is_equal(const Module *module, InstId id, InstForm form) {
    if (has_form(module, id, &form)) return true;
    if (!is_commutative(form.opcode) || form.operand_count > 3) return false;
    InstId swapped[3] = {form.operands[1], form.operands[0], form.operands[form.operand_count - 1]};
    form.operands = swapped;
    return has_form(module, id, &form);
}

/* Not linear, or all pairs of operands with one sum would collide. */
static uint32_t scramble(InstId id) { return hash_mix(hash_mix(0, id), id); }

static uint32_t hash_value(InstForm form, uint32_t flags) {
    uint32_t hash = flags & INST_NON_UNIFORM;
    if (is_commutative(form.opcode)) {
        hash += scramble(form.operands[0]) + scramble(form.operands[1]);
        form.operands += 2;
        form.operand_count -= 2;
    }
    return hash + hash_form(&form);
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

    InstForm form = form_of(module, id);
    uint32_t hash = hash_value(form, inst->flags);
    if (is_tied_to_block(form.opcode, effects)) hash = hash_mix(hash, inst->block);
    HashSlot *slot = hash_first(table, hash);
    while (slot->value && !is_equal(module, slot->value, form)) slot = hash_next(table, slot, hash);
    if (!slot->value) {
        hash_fill(table, slot, hash, id);
        return NO_INST;
    }

    InstId earlier_id = slot->value;
    Inst *earlier = inst_at(module, earlier_id);
    bool reaches = is_tied_to_block(form.opcode, effects) ? earlier->block == inst->block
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

const Reducer VALUE_NUMBERING_REDUCER = {.reduce = number_value, .begin_sweep = begin_numbering};
