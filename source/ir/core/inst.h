/* Reading, making, placing and removing instructions.
 *
 * There are no use lists. Replacing a value leaves a forwarding pointer, and operand() follows it, so a
 * replacement costs O(1) and no pass ever sees a stale operand. An InstId that a pass has kept for itself
 * goes through resolve(). Use counts are exact as long as operands change only through this header.
 */
#ifndef HONE_IR_CORE_INST_H
#define HONE_IR_CORE_INST_H

#include "ir/core/dirty.h"
#include "ir/core/module.h"

static inline Opcode opcode_of(const Module *module, InstId id) {
    return (Opcode)inst_at(module, id)->opcode;
}
static inline bool is_removed(const Module *module, InstId id) { return opcode_of(module, id) == OpNop; }
static inline BlockId block_of(const Module *module, InstId id) { return inst_at(module, id)->block; }
static inline uint32_t use_count(const Module *module, InstId id) { return inst_at(module, id)->use_count; }
static inline TypeId type_id_of(const Module *module, InstId id) { return inst_at(module, id)->type; }

static inline const Type *type_of(const Module *module, InstId id) {
    return type_at(module, type_id_of(module, id));
}

NEVER_INLINE InstId follow_replacements(const Module *module, InstId id);

/* The value that now stands for `id`. */
static inline InstId resolve(const Module *module, InstId id) {
    return UNLIKELY(inst_at(module, id)->replacement) ? follow_replacements(module, id) : id;
}

static inline uint32_t operand_count(const Module *module, InstId id) {
    return inst_at(module, id)->operand_count;
}

NEVER_INLINE InstId update_operand(const Module *module, const Inst *inst, uint32_t position);

static inline InstId operand_of(const Module *module, const Inst *inst, uint32_t position) {
    SANITIZE_INDEX(position, inst->operand_count);
    InstId value = inst->operands[position];
    return UNLIKELY(inst_at(module, value)->replacement) ? update_operand(module, inst, position) : value;
}

static inline InstId operand(const Module *module, InstId id, uint32_t position) {
    return operand_of(module, inst_at(module, id), position);
}

/* Visits the operands of an Inst *. The position of `value` is `value##_position`. */
#define FOR_EACH_OPERAND(value, module, inst)                                                                \
    for (uint32_t value##_position = 0, value##_once = 1; value##_once; value##_once = 0)                    \
        for (InstId value; value##_position < (inst)->operand_count &&                                       \
                           ((value) = operand_of(module, inst, value##_position), true);                     \
             value##_position++)

static inline uint32_t *literals_of(const Inst *inst) {
    return (uint32_t *)(inst->operands + inst->operand_count);
}

static inline uint32_t literal(const Module *module, InstId id, uint32_t position) {
    SANITIZE_INDEX(position, inst_at(module, id)->literal_count);
    return literals_of(inst_at(module, id))[position];
}

/* The string that starts at a literal. The loader has checked that it ends. */
static inline const char *literal_string(const Module *module, InstId id, uint32_t position) {
    return (const char *)(literals_of(inst_at(module, id)) + position);
}

/* What an instruction is, apart from where it stands. */
typedef struct InstForm {
    Opcode opcode;
    TypeId type;
    const InstId *operands; /* null leaves them NO_INST */
    uint32_t operand_count;
    const uint32_t *literals;
    uint32_t literal_count;
} InstForm;

/* With its operands resolved. It points into the instruction. */
InstForm form_of(const Module *module, InstId id);
uint32_t hash_form(const InstForm *form);
bool has_form(const Module *module, InstId id, const InstForm *form);

/* An instruction that stands nowhere yet, and so counts as nobody's user. */
InstId new_inst(Module *module, const InstForm *form);
/* A copy that stands nowhere yet, with the same decorations, names and location but no debug records. */
InstId copy_inst(Module *module, InstId id);
/* Changes an instruction in place. It keeps its users, decorations and location. */
void rewrite_inst(Module *module, InstId id, const InstForm *form);
void set_operand(Module *module, InstId id, uint32_t position, InstId value);
/* Its users must suit the new type by the end of the pass. */
void set_type(Module *module, InstId id, TypeId type);

/* Puts a new instruction, or moves a placed one, before another; NO_INST stands for the end of the block.
 * Debug records stay where they are. */
void insert_inst(Module *module, InstId id, BlockId block, InstId before);
void move_inst(Module *module, InstId id, BlockId block, InstId before);

/* Its remaining users must be dead too. Also removes a global, a variable or a parameter. */
void remove_inst(Module *module, InstId id);
/* Removes it, and its users use `value` instead. NonUniform is not passed on: see can_stand_for(). */
void replace_inst(Module *module, InstId id, InstId value);
/* Do the decorations of `id` let `value`, which equals it, replace it? */
bool can_stand_for(const Module *module, InstId value, InstId id);

/* What this very instruction may do: its opcode's effects, and those that its operands add. */
Effects refine_effects(const Module *module, InstId id);

static inline Effects effects_of(const Module *module, InstId id) {
    const Inst *inst = inst_at(module, id);
    Effects effects = opcode_effects((Opcode)inst->opcode);
    bool has_mask = inst->literal_count && effects & (EFFECT_READS | EFFECT_TEXTURE);
    return UNLIKELY(has_mask) ? refine_effects(module, id) : effects;
}

/* Does its result depend on its operands alone? It may still be unsafe to speculate. */
static inline bool is_pure(const Module *module, InstId id) {
    return !(effects_of(module, id) & (EFFECT_READS | EFFECT_WRITES | EFFECT_CONVERGENT));
}

/* A walk along a list waits for each link in turn. But neighbours in a block mostly lie close in memory. */
static inline InstId next_inst(const Module *module, InstId id) {
    PREFETCH(inst_at(module, id), PREFETCH_DISTANCE);
    return inst_at(module, id)->next;
}

static inline InstId previous_inst(const Module *module, InstId id) {
    PREFETCH(inst_at(module, id), -PREFETCH_DISTANCE);
    return inst_at(module, id)->previous;
}

static inline InstId skip_removed_forwards(const Module *module, InstId id) {
    while (id && UNLIKELY(is_removed(module, id))) id = inst_at(module, id)->next;
    return id;
}

static inline InstId skip_removed_backwards(const Module *module, InstId id) {
    while (id && UNLIKELY(is_removed(module, id))) id = inst_at(module, id)->previous;
    return id;
}

/* The body may move the current instruction and remove any. What it inserts next to the current one is
 * not visited. */
#define FOR_EACH_INST(id, module, block)                                                                     \
    for (InstId id = block_at(module, block)->first, id##_next;                                              \
         (id) && (id##_next = next_inst(module, id), true); (id) = skip_removed_forwards(module, id##_next))

#define FOR_EACH_INST_REVERSE(id, module, block)                                                             \
    for (InstId id = block_at(module, block)->last, id##_next;                                               \
         (id) && (id##_next = previous_inst(module, id), true);                                              \
         (id) = skip_removed_backwards(module, id##_next))

/* Quicker, for a body that moves and removes nothing. */
#define SCAN_INSTS(id, module, block)                                                                        \
    for (InstId id = block_at(module, block)->first; id; (id) = next_inst(module, id))
#define SCAN_INSTS_REVERSE(id, module, block)                                                                \
    for (InstId id = block_at(module, block)->last; id; (id) = previous_inst(module, id))

#define FOR_EACH_PHI(id, module, block)                                                                      \
    for (InstId id = block_at(module, block)->first, id##_next;                                              \
         opcode_of(module, id) == OpPhi && (id##_next = inst_at(module, id)->next, true);                    \
         (id) = skip_removed_forwards(module, id##_next))

/* For the CFG edits, which keep a phi's inputs in step with its block's predecessors. */
void append_phi_input(Module *module, InstId phi, InstId value);
void remove_phi_input(Module *module, InstId phi, uint32_t position); /* the last one takes its place */

#endif
