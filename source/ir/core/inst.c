#include "ir/core/inst.h"

#include "ir/core/annotations.h"
#include "ir/debug/debug_info.h"
#include "support/bits.h"

InstId follow_replacements(const Module *module, InstId id) {
    InstId end = id;
    while (inst_at(module, end)->replacement) end = inst_at(module, end)->replacement;
    for (Inst *step = inst_at(module, id); step->replacement;) {
        Inst *next = inst_at(module, step->replacement);
        step->replacement = end;
        step = next;
    }
    return end;
}

/* This completes an edit: replace_inst() cannot reach the users of a value, so each learns of it here. */
InstId update_operand(const Module *module, const Inst *inst, uint32_t position) {
    if (inst->block) mark_dirty((Inst *)inst);
    return inst->operands[position] = follow_replacements(module, inst->operands[position]);
}

InstForm form_of(const Module *module, InstId id) {
    const Inst *inst = inst_at(module, id);
    for (uint32_t i = 0; i < inst->operand_count; i++) operand_of(module, inst, i);
    return (InstForm){(Opcode)inst->opcode, inst->type,        inst->operands,
                      inst->operand_count,  literals_of(inst), inst->literal_count};
}

uint32_t hash_form(const InstForm *form) {
    uint32_t hash = hash_mix((uint32_t)form->opcode << 16, form->type);
    for (uint32_t i = 0; i < form->operand_count; i++) hash = hash_mix(hash, form->operands[i]);
    for (uint32_t i = 0; i < form->literal_count; i++) hash = hash_mix(hash, form->literals[i]);
    return hash;
}

bool has_form(const Module *module, InstId id, const InstForm *form) {
    const Inst *inst = inst_at(module, id);
    if (inst->opcode != form->opcode || inst->type != form->type ||
        inst->operand_count != form->operand_count || inst->literal_count != form->literal_count)
        return false;
    for (uint32_t i = 0; i < form->operand_count; i++)
        if (operand_of(module, inst, i) != form->operands[i]) return false;
    for (uint32_t i = 0; i < form->literal_count; i++)
        if (literals_of(inst)[i] != form->literals[i]) return false;
    return true;
}

/* A phi has capacity up to the next power of two, so that adding inputs one by one takes linear time. */
static size_t phi_capacity(uint32_t count) { return count <= 2 ? 2 : (size_t)1 << bit_length(count - 1); }

static ALWAYS_INLINE void take_form(Module *module, Inst *inst, const InstForm *form) {
    size_t capacity = form->opcode == OpPhi ? phi_capacity(form->operand_count)
                                            : (size_t)form->operand_count + form->literal_count;
    InstId *words = NEW_ARRAY(module->arena, InstId, capacity);
    for (uint32_t i = 0; i < form->operand_count; i++)
        words[i] = form->operands ? form->operands[i] : NO_INST;
    for (uint32_t i = 0; i < form->literal_count; i++) words[form->operand_count + i] = form->literals[i];
    inst->opcode = (uint16_t)form->opcode;
    note_opcode(module, form->opcode);
    inst->type = form->type;
    inst->operands = words;
    inst->operand_count = form->operand_count;
    inst->literal_count = (uint16_t)form->literal_count;
}

/* Many rewrites wait for a value to have one user. */
static ALWAYS_INLINE void drop_use(Inst *value) {
    mark_dirty_if(value, (--value->use_count == 1) & (value->block != NO_BLOCK));
}

static ALWAYS_INLINE void count_uses(const Module *module, const Inst *user) {
    FOR_EACH_OPERAND (value, module, user) inst_at(module, value)->use_count++;
}

static ALWAYS_INLINE void uncount_uses(const Module *module, const Inst *user) {
    FOR_EACH_OPERAND (value, module, user) drop_use(inst_at(module, value));
}

InstId new_inst(Module *module, const InstForm *form) {
    InstId id = allocate_inst(module);
    take_form(module, inst_at(module, id), form);
    return id;
}

InstId copy_inst(Module *module, InstId id) {
    const Inst *original = inst_at(module, id);
    InstId copy_id = allocate_inst(module);
    Inst *copy = inst_at(module, copy_id);
    InstForm form = form_of(module, id);
    take_form(module, copy, &form);
    copy->flags = original->flags;
    copy->annotations = original->annotations;
    copy->location = original->location;
    copy->source_id = original->source_id;
    return copy_id;
}

void rewrite_inst(Module *module, InstId id, const InstForm *form) {
    Inst *inst = inst_at(module, id);
    if (inst->block) uncount_uses(module, inst);
    take_form(module, inst, form);
    if (!inst->block) return;
    count_uses(module, inst);
    mark_dirty(inst);
}

void set_operand(Module *module, InstId id, uint32_t position, InstId value) {
    Inst *inst = inst_at(module, id);
    value = resolve(module, value);
    if (inst->block) {
        drop_use(inst_at(module, operand_of(module, inst, position)));
        mark_dirty(inst);
        inst_at(module, value)->use_count++;
    }
    inst->operands[position] = value;
}

void set_type(Module *module, InstId id, TypeId type) {
    Inst *inst = inst_at(module, id);
    inst->type = type;
    if (inst->block)
        mark_dirty(inst);
    else
        forget_declaration_facts(module);
}

void append_phi_input(Module *module, InstId phi, InstId value) {
    Inst *inst = inst_at(module, phi);
    if (inst->operand_count == phi_capacity(inst->operand_count)) {
        InstId *larger = NEW_ARRAY(module->arena, InstId, 2 * (size_t)inst->operand_count);
        inst->operands = memcpy(larger, inst->operands, inst->operand_count * sizeof(InstId));
    }
    value = resolve(module, value);
    inst->operands[inst->operand_count++] = value;
    mark_dirty(inst);
    inst_at(module, value)->use_count++;
}

void remove_phi_input(Module *module, InstId phi, uint32_t position) {
    Inst *inst = inst_at(module, phi);
    drop_use(inst_at(module, operand_of(module, inst, position)));
    mark_dirty(inst);
    inst->operands[position] = inst->operands[--inst->operand_count];
}

static ALWAYS_INLINE void link_inst(Module *module, InstId id, BlockId block_id, InstId before) {
    Inst *inst = inst_at(module, id);
    Block *block = block_at(module, block_id);
    InstId *back_link = before ? &inst_at(module, before)->previous : &block->last;
    block->inst_count++;
    mark_dirty(inst);
    inst->block = block_id;
    inst->next = before;
    inst->previous = *back_link;
    *(inst->previous ? &inst_at(module, inst->previous)->next : &block->first) = id;
    *back_link = id;
}

/* The instruction keeps its own links, so that a walk which stands on it can go on. */
static ALWAYS_INLINE void unlink_inst(Module *module, InstId id) {
    Inst *inst = inst_at(module, id);
    Block *block = block_at(module, inst->block);
    block->inst_count--;
    *(inst->previous ? &inst_at(module, inst->previous)->next : &block->first) = inst->next;
    *(inst->next ? &inst_at(module, inst->next)->previous : &block->last) = inst->previous;
    if (UNLIKELY(inst->records) && inst->next) hand_over_records(module, id, inst->next);
}

void insert_inst(Module *module, InstId id, BlockId block, InstId before) {
    link_inst(module, id, block, before);
    count_uses(module, inst_at(module, id));
}

void move_inst(Module *module, InstId id, BlockId block, InstId before) {
    unlink_inst(module, id);
    link_inst(module, id, block, before);
}

void remove_inst(Module *module, InstId id) {
    Inst *inst = inst_at(module, id);
    if (inst->block) {
        unlink_inst(module, id);
        uncount_uses(module, inst);
    }
    inst->opcode = OpNop;
    inst->block = NO_BLOCK;
    inst->operand_count = 0;
    inst->literal_count = 0;
}

void replace_inst(Module *module, InstId id, InstId value) {
    Inst *inst = inst_at(module, id);
    value = resolve(module, value);
    ASSERT(module, value && value != id);
    remove_inst(module, id);
    inst_at(module, value)->use_count += inst->use_count;
    inst->use_count = 0;
    inst->replacement = value;
}

bool can_stand_for(const Module *module, InstId value, InstId id) {
    const Inst *old = inst_at(module, id), *replacement = inst_at(module, value);
    if (!old->flags) return true;
    /* NonUniform has to be on the very operand that is consumed. A constant is uniform anyway. */
    if (old->flags & ~replacement->flags & INST_NON_UNIFORM &&
        !has_trait((Opcode)replacement->opcode, TRAIT_DECLARES_CONSTANT))
        return false;
    return !(old->flags & INST_DECORATED) || same_decorations(module, id, value);
}

Effects refine_effects(const Module *module, InstId id) {
    Opcode opcode = opcode_of(module, id);
    Effects effects = opcode_effects(opcode);
    uint32_t mask = literal(module, id, 0);
    switch (opcode) {
    case OpLoad:
    case OpCooperativeMatrixLoadKHR:
    case OpCooperativeMatrixLoadNV:
        return mask & (MemoryAccessVolatileMask | MemoryAccessMakePointerVisibleMask)
                   ? effects | EFFECT_WRITES
                   : effects;
    case OpImageRead:
    case OpImageSparseRead:
        return mask & (ImageOperandsVolatileTexelMask | ImageOperandsMakeTexelVisibleMask)
                   ? effects | EFFECT_WRITES
                   : effects;
    case OpImageGather:
    case OpImageGatherQCOM:
    case OpImageSparseGather:
        return mask & ImageOperandsBiasMask ? effects | EFFECT_CONVERGENT | EFFECT_DERIVATIVE : effects;
    default: return effects;
    }
}
