/* Reads a module: decorations, types, constants, the entry point, and the blocks of each function. */
#include <string.h>

#include "real.h"

/* spirv.h defines these inline, which leaves it to one file to emit them. */
extern inline void SpvHasResultAndType(SpvOp opcode, bool *hasResult, bool *hasResultType);
extern inline const char *SpvOpToString(SpvOp value);

enum { HEADER_WORDS = 5, MAX_BOUND = 1 << 22, MAX_CELLS = 1 << 28 };

typedef struct {
    Machine *m;
    Instruction *next; /* Where the next instruction of a function goes. */
    Block *block;
    uint32_t size_ids[3], size_constant, output_vertices;
} Loader;

static Id *id_at(Machine *m, uint32_t id) {
    if (id == 0 || id >= m->bound) stop(m, FAULT_UNSUPPORTED, "has the id %u, which is out of range", id);
    return &m->ids[id];
}

/* ---- Decorations ---- */

uint32_t decoration(const Machine *m, uint32_t id, uint32_t member, SpvDecoration kind) {
    for (const Decoration *each = m->ids[id].decorations; each; each = each->next)
        if (each->kind == kind && each->member == member) return each->value;
    return NONE;
}

static void decorate(Machine *m, uint32_t id, uint32_t member, uint32_t kind, uint32_t value) {
    Id *target = id_at(m, id);
    Decoration *added = allocate(m, &m->arena, sizeof *added);
    *added = (Decoration){target->decorations, member, kind, value};
    target->decorations = added;
    target->is_non_uniform |= kind == SpvDecorationNonUniform;
    target->is_relaxed |= kind == SpvDecorationRelaxedPrecision && member == NONE;
}

static void decorate_group(Machine *m, const Instruction *inst) {
    uint32_t step = inst->opcode == SpvOpGroupMemberDecorate ? 2 : 1;
    for (const Decoration *each = id_at(m, inst->operands[0])->decorations; each; each = each->next)
        for (uint32_t i = 1; i < inst->count; i += step)
            decorate(m, inst->operands[i], step == 2 ? inst->operands[i + 1] : NONE, each->kind, each->value);
}

/* ---- Types ---- */

static Type *type_at(Machine *m, uint32_t id) {
    Id *named = id_at(m, id);
    if (!named->type) named->type = allocate(m, &m->arena, sizeof(Type));
    return named->type;
}

static uint32_t saturate(uint64_t cells) { return cells < MAX_CELLS ? (uint32_t)cells : MAX_CELLS; }

static void declare_sequence(Type *type, const Type *element, uint64_t length) {
    type->element = element;
    type->length = saturate(length);
    type->cells = saturate((uint64_t)type->length * element->cells);
    type->width = element->width;
    type->is_float = element->is_float;
    type->is_signed = element->is_signed;
}

static void declare_struct(Machine *m, Type *type, const Instruction *inst) {
    type->length = inst->count;
    type->cells = 0;
    type->members = allocate(m, &m->arena, inst->count * sizeof(Member));
    for (uint32_t i = 0; i < inst->count; i++) {
        type->members[i] = (Member){.type = type_at(m, inst->operands[i]), .first_cell = type->cells};
        type->cells = saturate((uint64_t)type->cells + type->members[i].type->cells);
    }
    for (const Decoration *each = m->ids[type->id].decorations; each; each = each->next) {
        type->is_block |= each->kind == SpvDecorationBlock || each->kind == SpvDecorationBufferBlock;
        if (each->member >= inst->count) continue;
        Member *member = &type->members[each->member];
        if (each->kind == SpvDecorationOffset) member->offset = each->value;
        if (each->kind == SpvDecorationMatrixStride) member->matrix_stride = (uint16_t)each->value;
        member->is_row_major |= each->kind == SpvDecorationRowMajor;
    }
}

static void declare_type(Machine *m, const Instruction *inst) {
    enum { COOPERATIVE_LENGTH = 2 };
    const uint32_t *operands = inst->operands;
    bool is_forward = inst->opcode == SpvOpTypeForwardPointer;
    uint32_t id = is_forward ? operands[0] : inst->result;
    Type *type = type_at(m, id);
    *type = (Type){.kind = is_forward ? SpvOpTypePointer : inst->opcode, .id = id, .cells = 1, .width = 64};
    type->array_stride = decoration(m, id, NONE, SpvDecorationArrayStride);
    switch (inst->opcode) {
    case SpvOpTypeVoid: type->cells = 0; break;
    case SpvOpTypeBool: type->width = 1; break;
    case SpvOpTypeInt:
        type->width = operands[0];
        type->is_signed = operands[1];
        break;
    case SpvOpTypeFloat:
        if (inst->count > 1) stop(m, FAULT_UNSUPPORTED, "has floats that are not IEEE 754's");
        type->width = operands[0];
        type->is_float = true;
        break;
    case SpvOpTypeVector:
    case SpvOpTypeMatrix: declare_sequence(type, type_at(m, operands[0]), operands[1]); break;
    case SpvOpTypeCooperativeMatrixKHR:
    case SpvOpTypeCooperativeMatrixNV:
        declare_sequence(type, type_at(m, operands[0]), COOPERATIVE_LENGTH);
        type->kind = SpvOpTypeVector;
        type->is_cooperative = true;
        break;
    case SpvOpTypeArray: declare_sequence(type, type_at(m, operands[0]), operand(m, inst, 1, 0)->bits); break;
    case SpvOpTypeRuntimeArray:
        declare_sequence(type, type_at(m, operands[0]), m->trace->options.runtime_length);
        break;
    case SpvOpTypeStruct: declare_struct(m, type, inst); break;
    case SpvOpTypePointer:
        type->storage = (SpvStorageClass)operands[0];
        type->element = type_at(m, operands[1]);
        break;
    case SpvOpTypeUntypedPointerKHR:
        type->kind = SpvOpTypePointer;
        type->storage = (SpvStorageClass)operands[0];
        break;
    case SpvOpTypeImage:
    case SpvOpTypeSampledImage: type->element = type_at(m, operands[0]); break;
    case SpvOpTypeForwardPointer:
    case SpvOpTypeFunction:
    case SpvOpTypeSampler:
    case SpvOpTypeAccelerationStructureKHR:
    case SpvOpTypeRayQueryKHR: break;
    default: stop(m, FAULT_UNSUPPORTED, "has a type that the interpreter lacks");
    }
}

/* ---- Constants ---- */

static void declare_scalar(Machine *m, const Instruction *inst) {
    const Type *type = inst->type;
    uint64_t bits = inst->opcode == SpvOpConstantTrue || inst->opcode == SpvOpSpecConstantTrue;
    for (uint32_t i = 0; i < inst->count && i < 2; i++) bits |= (uint64_t)inst->operands[i] << 32 * i;
    uint32_t spec_id = decoration(m, inst->result, NONE, SpvDecorationSpecId);
    if (spec_id != NONE && m->trace->options.specialize) {
        uint64_t chosen = 1 + hash(m->trace->options.seed, hash(SpvDecorationSpecId, spec_id)) % 8;
        bits = type->is_float ? encode_float((double)chosen / 4, type->width) : chosen;
    }
    result_of(m, inst, 0)->bits = low_bits(bits, type->width);
}

/* Runs an instruction once, on constants. */
static void evaluate(Machine *m, Instruction inst) {
    static const Lanes FIRST = {.count = 1};
    const Instruction *declaration = m->current;
    run_instruction(m, &inst, &FIRST);
    m->current = declaration;
}

static void declare_value(Loader *loader, const Instruction *inst) {
    Machine *m = loader->m;
    Instruction computed = *inst;
    switch (inst->opcode) {
    case SpvOpConstant:
    case SpvOpConstantTrue:
    case SpvOpConstantFalse:
    case SpvOpSpecConstant:
    case SpvOpSpecConstantTrue:
    case SpvOpSpecConstantFalse: declare_scalar(m, inst); break;
    case SpvOpConstantNull: result_of(m, inst, 0); break;
    case SpvOpConstantComposite:
    case SpvOpSpecConstantComposite:
        computed.opcode = SpvOpCompositeConstruct;
        evaluate(m, computed);
        break;
    case SpvOpConstantCompositeReplicateEXT:
    case SpvOpSpecConstantCompositeReplicateEXT:
        computed.opcode = SpvOpCompositeConstructReplicateEXT;
        evaluate(m, computed);
        break;
    case SpvOpSpecConstantOp:
        computed.opcode = (SpvOp)*computed.operands++;
        computed.count--;
        evaluate(m, computed);
        break;
    case SpvOpVariable:
    case SpvOpUntypedVariableKHR: declare_variable(m, inst); return;
    default: evaluate(m, computed);
    }
    if (decoration(m, inst->result, NONE, SpvDecorationBuiltIn) == SpvBuiltInWorkgroupSize)
        loader->size_constant = inst->result;
}

/* ---- The entry point ---- */

static void consider_entry_point(Machine *m, const Instruction *inst) {
    Trace *trace = m->trace;
    const char *name = (const char *)&inst->operands[2];
    if (inst->count < 3 || !memchr(name, 0, 4 * (inst->count - 2)))
        stop(m, FAULT_UNSUPPORTED, "is malformed");
    uint32_t position = trace->entry_point_count++;
    if (m->original ? inst->operands[0] != m->original->stage || strcmp(name, m->original->entry_name) != 0
                    : position != trace->options.entry_point)
        return;
    trace->stage = (SpvExecutionModel)inst->operands[0];
    trace->entry_name = memcpy(allocate(m, &trace->arena, strlen(name) + 1), name, strlen(name) + 1);
    m->entry_function = inst->operands[1];
    for (size_t i = 3 + strlen(name) / 4; i < inst->count; i++) m->ids[inst->operands[i]].is_listed = true;
}

static void read_execution_mode(Loader *loader, const Instruction *inst) {
    const uint32_t *operands = inst->operands;
    if (operands[0] != loader->m->entry_function) return;
    if (operands[1] == SpvExecutionModeOutputVertices) loader->output_vertices = operands[2];
    for (uint32_t i = 0; i < 3; i++) {
        if (operands[1] == SpvExecutionModeLocalSize) loader->m->workgroup_size[i] = operands[2 + i];
        if (operands[1] == SpvExecutionModeLocalSizeId) loader->size_ids[i] = operands[2 + i];
    }
}

static void count_lanes(const Loader *loader) {
    Machine *m = loader->m;
    uint64_t count = 1;
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t *size = &m->workgroup_size[i];
        if (loader->size_ids[i]) *size = (uint32_t)value_of(m, loader->size_ids[i], 0)->bits;
        if (loader->size_constant) *size = (uint32_t)value_of(m, loader->size_constant, 0)[i].bits;
        count *= *size <= MAX_LANES ? *size : MAX_LANES + 1;
    }
    if (m->trace->stage == SpvExecutionModelTessellationControl) count = loader->output_vertices;
    if (count > MAX_LANES) stop(m, FAULT_UNSUPPORTED, "has more than %d invocations", MAX_LANES);
    m->trace->lane_count = count ? (uint32_t)count : SUBGROUP;
}

/* ---- Instructions ---- */

static bool is_non_semantic(const Machine *m, const Instruction *inst) {
    if (inst->opcode == SpvOpExtInstWithForwardRefsKHR) return true;
    if (inst->opcode != SpvOpExtInst)
        return inst->opcode == SpvOpLine || inst->opcode == SpvOpNoLine || inst->opcode == SpvOpNop;
    const char *set = m->ids[inst->operands[0]].name;
    return strncmp(set, "NonSemantic.", strlen("NonSemantic.")) == 0 || strstr(set, "DebugInfo");
}

static void read_declaration(Loader *loader, const Instruction *inst) {
    Machine *m = loader->m;
    const uint32_t *operands = inst->operands;
    switch (inst->opcode) {
    case SpvOpMemoryModel:
        if (operands[1] == SpvMemoryModelOpenCL) stop(m, FAULT_UNSUPPORTED, "is an OpenCL kernel");
        break;
    case SpvOpExtInstImport: m->ids[inst->result].name = (const char *)operands; break;
    case SpvOpEntryPoint: consider_entry_point(m, inst); break;
    case SpvOpExecutionMode:
    case SpvOpExecutionModeId: read_execution_mode(loader, inst); break;
    case SpvOpDecorate: decorate(m, operands[0], NONE, operands[1], inst->count > 2 ? operands[2] : 0); break;
    case SpvOpMemberDecorate:
        decorate(m, operands[0], operands[1], operands[2], inst->count > 3 ? operands[3] : 0);
        break;
    case SpvOpGroupDecorate:
    case SpvOpGroupMemberDecorate: decorate_group(m, inst); break;
    case SpvOpTypeForwardPointer: declare_type(m, inst); break;
    case SpvOpString:
    case SpvOpDecorationGroup: break;
    default:
        if (inst->type)
            declare_value(loader, inst);
        else if (inst->result)
            declare_type(m, inst);
    }
}

static void read_code(Loader *loader, const Instruction *inst) {
    Machine *m = loader->m;
    if (inst->opcode == SpvOpLabel) {
        loader->block = m->ids[inst->result].block = allocate(m, &m->arena, sizeof(Block));
        *loader->block = (Block){.label = inst->result, .first = loader->next + 1};
    } else if (inst->opcode == SpvOpFunction) {
        m->ids[inst->result].function = loader->next;
        loader->block = NULL;
    } else if (loader->block && (inst->opcode == SpvOpSelectionMerge || inst->opcode == SpvOpLoopMerge)) {
        loader->block->merge = inst->operands[0];
        if (inst->opcode == SpvOpLoopMerge) loader->block->continue_target = inst->operands[1];
        return;
    } else if (loader->block && inst->opcode != SpvOpFunctionEnd) {
        loader->block->terminator = loader->next;
    }
    if (inst->opcode == SpvOpVariable) declare_variable(m, inst);
    /* A literal may pass for an id here, which only makes an atomic's result look used. */
    for (uint32_t i = 0; i < inst->count; i++)
        if (inst->operands[i] < m->bound) m->ids[inst->operands[i]].is_used = true;
    *loader->next++ = *inst;
}

static Instruction decode(Machine *m, const uint32_t *words) {
    Instruction inst = {.opcode = (SpvOp)(*words & SpvOpCodeMask), .operands = words + 1};
    bool has_result, has_type;
    SpvHasResultAndType(inst.opcode, &has_result, &has_type);
    uint32_t length = *words >> SpvWordCountShift, fixed = 1u + has_result + has_type;
    if (length < fixed) stop(m, FAULT_UNSUPPORTED, "has an instruction that is too short");
    inst.count = length - fixed;
    Type *type = has_type ? type_at(m, *inst.operands++) : NULL;
    if (has_result) id_at(m, inst.result = *inst.operands++);
    if (type) inst.type = m->ids[inst.result].type = type;
    return inst;
}

static size_t count_instructions(Machine *m, const uint32_t *words, size_t count) {
    size_t instructions = 0;
    for (size_t at = HEADER_WORDS, length; at < count; at += length, instructions++) {
        length = words[at] >> SpvWordCountShift;
        if (length == 0 || length > count - at) stop(m, FAULT_UNSUPPORTED, "is cut short");
    }
    return instructions;
}

void load_module(Machine *m, const uint32_t *words, size_t count) {
    if (count < HEADER_WORDS || words[0] != SpvMagicNumber || words[3] == 0 || words[3] > MAX_BOUND)
        stop(m, FAULT_UNSUPPORTED, "is not a SPIR-V module");
    size_t instructions = count_instructions(m, words, count);
    m->bound = words[3];
    m->ids = allocate(m, &m->arena, m->bound * sizeof(Id));
    m->globals = allocate(m, &m->arena, instructions * sizeof(Variable *));
    Loader loader = {.m = m, .next = allocate(m, &m->arena, instructions * sizeof(Instruction))};
    for (size_t at = HEADER_WORDS; at < count; at += words[at] >> SpvWordCountShift) {
        Instruction inst = decode(m, words + at);
        if (is_non_semantic(m, &inst)) continue;
        m->current = &inst;
        if (inst.opcode == SpvOpFunction && !m->trace->lane_count) count_lanes(&loader);
        (m->trace->lane_count ? read_code : read_declaration)(&loader, &inst);
        m->current = NULL;
    }
    if (!m->entry_function || !id_at(m, m->entry_function)->function)
        stop(m, FAULT_UNSUPPORTED, "lacks the entry point");
}
