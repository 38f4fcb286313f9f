/* Turns one instruction back into words. */
#include "binary/writer.h"

uint32_t number_anew(Writer *writer, InstId id) {
    uint32_t *number = &writer->numbers[resolve(writer->module, id)];
    return *number ? *number : (*number = writer->bound++);
}

void grow_output(Writer *writer, WordVector *out, Opcode opcode, size_t length) {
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

/* The model, the function, the name, and then the interface. */
static void interleave_entry_point(Writer *writer, uint32_t *words, const Inst *inst) {
    memcpy(words + 1, literals_of(inst), inst->literal_count * sizeof *words);
    words[0] = words[1];
    for (uint32_t i = 0; i < inst->operand_count; i++)
        words[i ? inst->literal_count + i : 1] = number_of(writer, inst->operands[i]);
}

static NEVER_INLINE void interleave_operands(Writer *writer, uint32_t *words, const Inst *inst) {
    if (inst->opcode == OpEntryPoint) {
        interleave_entry_point(writer, words, inst);
        return;
    }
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

static ALWAYS_INLINE void encode_operands(Writer *writer, uint32_t *restrict words, const Inst *inst) {
    const uint32_t *restrict source = (const uint32_t *)inst->operands;
    const uint32_t operand_count = inst->operand_count, count = operand_count + inst->literal_count;
    if (count > operand_count && operand_count > OPCODE_INFO[inst->opcode].leading_ids) {
        interleave_operands(writer, words, inst);
        return;
    }
    for (uint32_t i = 0; i < count; i++)
        words[i] = i < operand_count ? number_of(writer, source[i]) : source[i];
}

static bool is_extended(Opcode opcode) {
    return OPCODE_INFO[opcode].set != SET_CORE || opcode == OpExtInst ||
           opcode == OpExtInstWithForwardRefsKHR;
}

/* OpExtInstWithForwardRefsKHR is invalid without a forward reference, and the one that it came with may have
 * gone, or have been put first. All types, constants and variables are. */
static Opcode opcode_for_references(const Writer *writer, const Inst *inst) {
    const Module *module = writer->module;
    FOR_EACH_OPERAND (value, module, inst) {
        Opcode opcode = opcode_of(module, value);
        bool may_follow = is_extended(opcode) || opcode == OpFunction || block_of(module, value);
        if (may_follow && (!writer->written[value] || inst_at(module, value) == inst))
            return OpExtInstWithForwardRefsKHR;
    }
    return OpExtInst;
}

static NEVER_INLINE void encode_extended(Writer *writer, WordVector *out, const Inst *inst, uint32_t result) {
    const OpcodeInfo *info = &OPCODE_INFO[inst->opcode];
    Opcode opcode = inst->flags & INST_FORWARD_REFERENCE ? opcode_for_references(writer, inst) : OpExtInst;
    uint32_t *words = start_inst(writer, out, opcode, (size_t)5 + inst->operand_count + inst->literal_count);
    *words++ = number_of(writer, type_at(writer->module, inst->type)->declaration);
    *words++ = result;
    *words++ = import_number(writer, info->set);
    *words++ = info->number;
    encode_operands(writer, words, inst);
}

static ALWAYS_INLINE void encode(Writer *writer, WordVector *out, const Inst *inst, uint32_t result) {
    const OpcodeInfo *info = &OPCODE_INFO[inst->opcode];
    if (info->set != SET_CORE) {
        encode_extended(writer, out, inst, result);
        return;
    }
    const bool has_type = info->traits & TRAIT_HAS_TYPE, has_result = info->traits & TRAIT_HAS_RESULT;
    size_t length = (size_t)1 + has_type + has_result + inst->operand_count + inst->literal_count;
    Opcode opcode = (Opcode)inst->opcode;
    if (UNLIKELY(opcode == OpExtInstWithForwardRefsKHR)) opcode = opcode_for_references(writer, inst);
    uint32_t *words = start_inst(writer, out, opcode, length);
    if (has_type) *words++ = number_of(writer, type_at(writer->module, inst->type)->declaration);
    if (has_result) *words++ = result;
    encode_operands(writer, words, inst);
}

void encode_inst(Writer *writer, WordVector *out, const Inst *inst, uint32_t result) {
    encode(writer, out, inst, result);
}

static ALWAYS_INLINE void write_annotation(Writer *writer, const Inst *annotation, uint32_t target) {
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
    uint32_t number = writer->numbers[id];
    if (!number && has_trait((Opcode)inst->opcode, TRAIT_HAS_RESULT))
        number = writer->numbers[id] = writer->bound++;
    encode(writer, &writer->body, inst, number);
    if (number && (inst->annotations || inst->flags)) write_annotations(writer, id, number);
}
