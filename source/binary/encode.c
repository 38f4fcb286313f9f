/* Turns one instruction back into words. */
#include "binary/writer.h"

uint32_t *start_inst(Writer *writer, WordVector *out, Opcode opcode, size_t length) {
    if (UNLIKELY(length > SPIRV_MAX_INSTRUCTION_WORDS))
        fail(writer->module->context, FAILURE_LIMIT, "an %s has too many operands to be written",
             opcode_name(opcode));
    RESERVE(writer->module->scratch, *out, length);
    uint32_t *words = out->items + out->count;
    out->count += (uint32_t)length;
    words[0] = (uint32_t)length << 16 | OPCODE_INFO[opcode].number;
    return words + 1;
}

static uint32_t import_number(Writer *writer, uint32_t set) {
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

/* An annotation's target is NO_INST, and its number is filled in afterwards. */
static uint32_t operand_number(Writer *writer, const Inst *inst, uint32_t position) {
    InstId id = operand_of(writer->module, inst, position);
    return id ? number_of(writer, id) : 0;
}

static void interleave_operands(Writer *writer, uint32_t *words, const Inst *inst) {
    OperandWalk walk = walk_operands((Opcode)inst->opcode);
    for (uint32_t ids = 0, literals = 0; ids + literals < inst->operand_count + inst->literal_count;) {
        bool is_id = walk_next(&walk) == WORD_ID;
        if (ids < inst->operand_count && (is_id || literals == inst->literal_count)) {
            *words++ = operand_number(writer, inst, ids++);
        } else {
            *words = literals_of(inst)[literals++];
            walk_literal(&walk, *words++);
        }
    }
}

void encode_inst(Writer *writer, WordVector *out, const Inst *inst, uint32_t result) {
    const OpcodeInfo *info = &OPCODE_INFO[inst->opcode];
    bool has_type = info->traits & TRAIT_HAS_TYPE, has_result = info->traits & TRAIT_HAS_RESULT;
    Opcode opcode = !info->set                             ? (Opcode)inst->opcode
                    : inst->flags & INST_FORWARD_REFERENCE ? OpExtInstWithForwardRefsKHR
                                                           : OpExtInst;
    size_t length =
        (size_t)1 + has_type + has_result + (info->set ? 2 : 0) + inst->operand_count + inst->literal_count;
    uint32_t *words = start_inst(writer, out, opcode, length);
    if (has_type) *words++ = number_of(writer, type_at(writer->module, inst->type)->declaration);
    if (has_result) *words++ = result;
    if (info->set) {
        *words++ = import_number(writer, info->set);
        *words++ = info->number;
    }
    if (inst->literal_count && inst->operand_count > info->leading_ids) {
        interleave_operands(writer, words, inst);
        return;
    }
    for (uint32_t i = 0; i < inst->operand_count; i++) *words++ = operand_number(writer, inst, i);
    for (uint32_t i = 0; i < inst->literal_count; i++) *words++ = literals_of(inst)[i];
}

void write_annotations(Writer *writer, InstId target, uint32_t number) {
    const Module *module = writer->module;
    for (uint32_t bits = inst_at(module, target)->flags & INST_DECORATION_BITS, bit = 0; bits >> bit; bit++) {
        if (!(bits >> bit & 1)) continue;
        uint32_t *words = start_inst(writer, &writer->decorations, OpDecorate, 3);
        words[0] = number;
        words[1] = FLAG_DECORATIONS[bit];
    }
    FOR_EACH_ANNOTATION (annotation, module, target) {
        WordVector *out = is_name(opcode_of(module, annotation)) ? &writer->names : &writer->decorations;
        uint32_t start = out->count;
        encode_inst(writer, out, inst_at(module, annotation), 0);
        out->items[start + 1] = number;
    }
}

void write_inst(Writer *writer, InstId id) {
    const Inst *inst = inst_at(writer->module, id);
    uint32_t number = has_trait((Opcode)inst->opcode, TRAIT_HAS_RESULT) ? number_of(writer, id) : 0;
    encode_inst(writer, &writer->body, inst, number);
    if (number && (inst->annotations || inst->flags)) write_annotations(writer, id, number);
}
