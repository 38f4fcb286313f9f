/* Mutations that need new declarations: they send values through variables, aggregates and calls, and change
 * the width of numbers. Each edits from the end of the module backwards, so that its offsets stay good. */
#include "draft.h"

#include "support/compiler.h"

#include <string.h>

enum { MAX_PARAMETERS = 8 };

static void add_capability(Draft *draft, uint32_t capability) {
    for (uint32_t at = SPIRV_HEADER_WORDS; opcode_at(draft, at) == OpCapability; at += length_at(draft, at))
        if (word_at(draft, at, 1) == capability) return;
    EMIT(draft, SPIRV_HEADER_WORDS, OpCapability, capability);
}

static void add_to_interface(Draft *draft, uint32_t variable) {
    uint32_t at = pick_inst(draft, 0, draft->first_global, has_opcode, OpEntryPoint);
    if (!at || draft->words[VERSION_WORD] < SPIRV_VERSION(1, 4) || draft->count == draft->capacity) return;
    uint32_t end = at + length_at(draft, at);
    draft->words[at] += 1 << 16;
    splice(draft, end, 0, &variable, 1);
}

/* An operand in a function, which now has a new id that is yet to be defined. */
typedef struct Detour {
    uint32_t user, type, value, id;
} Detour;

static bool begin_detour(Draft *draft, Detour *detour) {
    uint32_t user = pick_in_body(draft), offset = pick_operand(draft, user), value = draft->words[offset];
    if (!offset || !type_of_id(draft, value)) return false;
    *detour = (Detour){user, type_of_id(draft, value), value, new_id(draft)};
    draft->words[offset] = detour->id;
    return true;
}

/* The store may stand earlier, where it need not dominate the load. */
static void send_through_variable(Draft *draft) {
    Detour detour;
    if (!begin_detour(draft, &detour)) return;
    uint32_t function = enclosing(draft, detour.user, OpFunction), end = draft->first_function;
    uint32_t start = function;
    while (start < detour.user && opcode_at(draft, start) != OpLabel) start += length_at(draft, start);
    uint32_t earlier = pick_inst(draft, start, detour.user, is_in_body, 0);
    uint32_t pointer = new_id(draft), variable = new_id(draft);
    uint32_t storage = one_in(draft, 4) ? StorageClassPrivate : StorageClassFunction;
    EMIT(draft, detour.user, OpLoad, detour.type, detour.id, variable);
    if (!earlier || one_in(draft, 2)) EMIT(draft, detour.user, OpStore, variable, detour.value);
    if (earlier && one_in(draft, 2))
        EMIT(draft, earlier, OpStore, variable, pick_value(draft, earlier, detour.type));
    if (start >= detour.user) return;
    EMIT(draft, storage == StorageClassFunction ? start + length_at(draft, start) : end, OpVariable, pointer,
         variable, storage);
    EMIT(draft, end, OpTypePointer, pointer, storage, detour.type);
    if (storage == StorageClassPrivate) add_to_interface(draft, variable);
}

static void send_through_struct(Draft *draft) {
    Detour detour;
    if (!begin_detour(draft, &detour)) return;
    uint32_t type = new_id(draft), pair = new_id(draft), other = pick_value(draft, detour.user, detour.type);
    uint32_t at = EMIT(draft, detour.user, OpCompositeConstruct, type, pair, detour.value, other);
    EMIT(draft, at, OpCompositeExtract, detour.type, detour.id, pair, one_in(draft, 4));
    EMIT(draft, draft->first_function, OpTypeStruct, type, detour.type, detour.type);
}

/* A function type may be declared only once. `words` has room for its id, and then the types. */
static uint32_t find_signature(const Draft *draft, const uint32_t *words, uint32_t count) {
    for (uint32_t i = 0; i < draft->inst_count; i++) {
        uint32_t at = draft->insts[i];
        if (opcode_at(draft, at) == OpTypeFunction && length_at(draft, at) == count + 1 &&
            memcmp(draft->words + at + 2, words + 1, (count - 1) * sizeof *words) == 0)
            return result_at(draft, at);
    }
    return 0;
}

/* Puts an instruction into a function of its own, and calls that. */
static void outline_inst(Draft *draft) {
    uint32_t at = pick_in_body(draft), length = at ? length_at(draft, at) : 0, body[MAX_DRAFT_OPERANDS];
    uint32_t offsets[MAX_DRAFT_OPERANDS], operands = find_id_operands(draft, at, offsets);
    if (!at || length > MAX_DRAFT_OPERANDS || operands > MAX_PARAMETERS) return;
    memcpy(body, draft->words + at, length * sizeof *body);
    uint32_t void_type = result_at(draft, pick_inst(draft, 0, draft->count, has_opcode, OpTypeVoid));
    uint32_t result = result_at(draft, at), type = result ? word_at(draft, at, 1) : void_type;
    uint32_t function = new_id(draft), inner = new_id(draft), parameters[MAX_PARAMETERS], count = 0;
    uint32_t signature[2 + MAX_PARAMETERS] = {0, type};
    uint32_t call[3 + MAX_PARAMETERS] = {type, result ? result : inner, function};
    for (uint32_t i = 0; i < operands; i++) {
        uint32_t value = draft->words[offsets[i]];
        bool is_global = definition_of(draft, value) < draft->first_function;
        if (!type_of_id(draft, value) || (is_global && !one_in(draft, 3))) continue;
        signature[2 + count] = type_of_id(draft, value);
        call[3 + count] = value;
        body[offsets[i] - at] = parameters[count++] = new_id(draft);
    }
    if (result && length > 2) body[2] = inner;
    uint32_t known = find_signature(draft, signature, 2 + count);
    signature[0] = known ? known : new_id(draft);

    EMIT(draft, draft->count, OpFunction, type, function, below(draft, 3), signature[0]);
    for (uint32_t i = 0; i < count; i++)
        EMIT(draft, draft->count, OpFunctionParameter, signature[2 + i], parameters[i]);
    EMIT(draft, draft->count, OpLabel, new_id(draft));
    splice(draft, draft->count, 0, body, length);
    emit(draft, draft->count, type == void_type ? OpReturn : OpReturnValue, &inner, type != void_type);
    emit(draft, draft->count, OpFunctionEnd, NULL, 0);
    splice(draft, at, length, NULL, 0);
    emit(draft, at, OpFunctionCall, call, 3 + count);
    if (!known) emit(draft, draft->first_function, OpTypeFunction, signature, 2 + count);
}

static void change_function_control(Draft *draft) {
    uint32_t at = pick_inst(draft, 0, draft->count, has_opcode, OpFunction);
    if (word_at(draft, at, 4)) draft->words[at + 3] = one_in(draft, 4) ? below(draft, 16) : below(draft, 3);
}

/* Keeps the sign of an integer and, roughly, the size of a float. */
static void resize_constant(Draft *draft, uint32_t at, uint32_t width, bool is_float, bool is_signed) {
    uint32_t old = word_at(draft, at, 3), sign = old & 0x80000000, fill = sign && is_signed ? UINT32_MAX : 0;
    uint32_t words[] = {word_at(draft, at, 1), word_at(draft, at, 2), old, fill};
    uint32_t magnitude = old & 0x7fffffff;
    if (is_float && width == 64) {
        words[2] = old << 29;
        words[3] = sign | (magnitude ? (magnitude >> 3) + 0x38000000 : 0);
    } else if (is_float) {
        words[2] = sign >> 16 | (magnitude ? (magnitude - 0x38000000) >> 13 & 0x7fff : 0);
    } else if (width < 32) {
        uint32_t kept = (1u << (width - is_signed)) - 1;
        words[2] = (old & kept) | (fill & ~kept);
    }
    Opcode opcode = opcode_at(draft, at);
    splice(draft, at, length_at(draft, at), NULL, 0);
    emit(draft, at, opcode, words, width == 64 ? 4 : 3);
}

static void change_width(Draft *draft) {
    bool is_float = one_in(draft, 2);
    uint32_t type = pick_inst(draft, 0, draft->count, has_opcode, is_float ? OpTypeFloat : OpTypeInt);
    if (word_at(draft, type, 2) != 32) return;
    uint32_t width = one_in(draft, 2) ? 64 : is_float || one_in(draft, 2) ? 16 : 8;
    draft->words[type + 2] = width;
    for (uint32_t i = 0; i < draft->inst_count; i++) {
        uint32_t at = draft->insts[i];
        bool is_number = opcode_at(draft, at) == OpConstant || opcode_at(draft, at) == OpSpecConstant;
        if (is_number && at > type && word_at(draft, at, 1) == result_at(draft, type))
            resize_constant(draft, at, width, is_float, !is_float && word_at(draft, type, 3));
    }
    if (is_float)
        add_capability(draft, width == 64 ? CapabilityFloat64 : CapabilityFloat16);
    else
        add_capability(draft, width == 64 ? CapabilityInt64 : width == 16 ? CapabilityInt16 : CapabilityInt8);
}

static void allow_more(Draft *draft) {
    static const uint32_t CAPABILITIES[] = {CapabilityVariablePointers,
                                            CapabilityVariablePointersStorageBuffer,
                                            CapabilityShaderNonUniform, CapabilityLinkage};
    add_capability(draft, CAPABILITIES[below(draft, COUNT_OF(CAPABILITIES))]);
}

void mutate_declarations(Draft *draft) {
    static void (*const MUTATIONS[])(Draft *) = {send_through_variable,
                                                 send_through_variable,
                                                 send_through_variable,
                                                 send_through_struct,
                                                 outline_inst,
                                                 outline_inst,
                                                 outline_inst,
                                                 change_function_control,
                                                 change_function_control,
                                                 change_width,
                                                 allow_more};
    MUTATIONS[below(draft, COUNT_OF(MUTATIONS))](draft);
}
