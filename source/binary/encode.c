/* Turns one instruction back into words. */
#include "binary/writer.h"

void make_room(Writer *writer, WordVector *out, Opcode opcode, size_t length) {
    if (length > SPIRV_MAX_INSTRUCTION_WORDS)
        fail(writer->module->context, FAILURE_LIMIT, "an %s has too many operands to be written",
             opcode_name(opcode));
    RESERVE(writer->module->scratch, *out, length);
}

static NEVER_INLINE uint32_t import_number(Writer *writer, uint32_t set) {
    Module *module = writer->module;
    if (!module->imports[set]) {
        uint32_t name[16] = {0};
        size_t length = strlen(SET_INFO[set].name);
        memcpy(name, SET_INFO[set].name, length);
        module->imports[set] =
            new_inst(module, &(InstForm){OpExtInstImport, NO_TYPE, NULL, 0, name, (uint32_t)length / 4 + 1});
    }
    writer->used_sets |= 1u << set;
    return number_of(writer, module->imports[set]);
}

static NEVER_INLINE void interleave_operands(Writer *writer, uint32_t *words, const Inst *inst) {
    if (is_literal_then_id((Opcode)inst->opcode)) {
        words[0] = literals_of(inst)[0];
        words[1] = number_of(writer, operand_of(writer->module, inst, 0));
        return;
    }
    OperandWalk walk = walk_operands((Opcode)inst->opcode);
    for (uint32_t ids = 0, literals = 0; ids + literals < inst->operand_count + inst->literal_count;) {
        bool is_id = walk_next(&walk) == WORD_ID;
        if (ids < inst->operand_count && (is_id || literals == inst->literal_count)) {
            *words++ = number_of(writer, operand_of(writer->module, inst, ids++));
        } else {
            *words = literals_of(inst)[literals++];
            walk_literal(&walk, *words++);
        }
    }
}

static ALWAYS_INLINE void encode(Writer *writer, WordVector *out, const Inst *inst, uint32_t result) {
    const Module *module = writer->module;
    const OpcodeInfo *info = &OPCODE_INFO[inst->opcode];
    const uint32_t operand_count = inst->operand_count, literal_count = inst->literal_count, set = info->set;
    const bool has_type = info->traits & TRAIT_HAS_TYPE, has_result = info->traits & TRAIT_HAS_RESULT;
    Opcode opcode = !set                                   ? (Opcode)inst->opcode
                    : inst->flags & INST_FORWARD_REFERENCE ? OpExtInstWithForwardRefsKHR
                                                           : OpExtInst;
    size_t length = (size_t)1 + has_type + has_result + (set ? 2 : 0) + operand_count + literal_count;
    uint32_t *words = start_inst(writer, out, opcode, length);
    if (has_type) *words++ = number_of(writer, type_at(module, inst->type)->declaration);
    if (has_result) *words++ = result;
    if (set) {
        *words++ = import_number(writer, set);
        *words++ = info->number;
    }
    if (literal_count && operand_count > info->leading_ids) {
        interleave_operands(writer, words, inst);
        return;
    }
    for (uint32_t i = 0; i < operand_count; i++) *words++ = number_of(writer, operand_of(module, inst, i));
    const uint32_t *literals = literals_of(inst);
    for (uint32_t i = 0; i < literal_count; i++) *words++ = literals[i];
}

void encode_inst(Writer *writer, WordVector *out, const Inst *inst, uint32_t result) {
    encode(writer, out, inst, result);
}

static void write_annotation(Writer *writer, const Inst *annotation, uint32_t target) {
    WordVector *out = is_name((Opcode)annotation->opcode) ? &writer->names : &writer->decorations;
    const uint32_t *literals = literals_of(annotation), literal_count = annotation->literal_count;
    uint32_t *words = start_inst(writer, out, (Opcode)annotation->opcode,
                                 (size_t)1 + annotation->operand_count + literal_count);
    *words++ = target;
    for (uint32_t i = 0; i < literal_count; i++) *words++ = literals[i];
    /* No decoration has a literal after an id. */
    for (uint32_t i = 1; i < annotation->operand_count; i++)
        *words++ = number_of(writer, operand_of(writer->module, annotation, i));
}

void write_annotations(Writer *writer, InstId target, uint32_t number) {
    const Module *module = writer->module;
    for (uint32_t bits = inst_at(module, target)->flags & INST_DECORATION_BITS, bit = 0; bits >> bit; bit++) {
        if (!(bits >> bit & 1)) continue;
        uint32_t *words = start_inst(writer, &writer->decorations, OpDecorate, 3);
        words[0] = number;
        words[1] = FLAG_DECORATIONS[bit];
    }
    FOR_EACH_ANNOTATION (annotation, module, target)
        write_annotation(writer, inst_at(module, annotation), number);
}

void write_inst(Writer *writer, InstId id) {
    const Inst *inst = inst_at(writer->module, id);
    uint32_t number = has_trait((Opcode)inst->opcode, TRAIT_HAS_RESULT) ? number_of(writer, id) : 0;
    encode(writer, &writer->body, inst, number);
    if (number && (inst->annotations || inst->flags)) write_annotations(writer, id, number);
}
