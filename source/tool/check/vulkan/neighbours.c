#include "tool/check/vulkan/neighbours.h"

#include "tool/check/module/assembly.h"
#include "tool/check/reflect/varyings.h"

enum { MAIN_FUNCTION = 1, NAME_MAIN = 0x6e69616d };

static Assembly begin_assembly(const Interface *interface) {
    Assembly assembly = {.context = context_of(interface), .bound = MAIN_FUNCTION + 1};
    EMIT(assembly.context, &assembly.capabilities, OpCapability, CapabilityShader);
    if (is_tessellated(interface))
        EMIT(assembly.context, &assembly.capabilities, OpCapability, CapabilityTessellation);
    return assembly;
}

static uint32_t float_type(Assembly *assembly) { return type_with(assembly, OpTypeFloat, 1, 32, 0); }

static uint32_t number(Assembly *assembly, uint32_t value) {
    return emit_scalar(assembly, unsigned_type(assembly), 32, value);
}

static uint32_t array_type(Assembly *assembly, uint32_t element, uint32_t length) {
    return type_with(assembly, OpTypeArray, 2, element, number(assembly, length));
}

static uint32_t lane_type_of(Assembly *assembly, Slot slot) {
    uint32_t width = 8 * scalar_size(slot.scalar);
    if (width == 16) {
        EMIT(assembly->context, &assembly->capabilities, OpCapability, CapabilityStorageInputOutput16);
        EMIT(assembly->context, &assembly->capabilities, OpCapability,
             is_float(slot.scalar) ? CapabilityFloat16 : CapabilityInt16);
    }
    return is_float(slot.scalar) ? type_with(assembly, OpTypeFloat, 1, width, 0)
                                 : type_with(assembly, OpTypeInt, 2, width, slot.is_signed);
}

static uint32_t vector_type_of(Assembly *assembly, Slot slot) {
    return type_with_lanes(assembly, lane_type_of(assembly, slot), COMPONENTS);
}

/* A variable, or an element of one. */
typedef struct Place {
    uint32_t pointer, storage_class, type;
} Place;

static void decorate(Assembly *assembly, Place place, uint32_t kind) {
    EMIT(assembly->context, &assembly->decorations, OpDecorate, place.pointer, kind);
}

/* `kind` is DecorationLocation, DecorationBuiltIn or DecorationBinding. */
static Place declare(Assembly *assembly, uint32_t storage_class, uint32_t type, uint32_t kind,
                     uint32_t value) {
    uint32_t pointer_type = type_with(assembly, OpTypePointer, 2, storage_class, type),
             id = assembly->bound++;
    EMIT(assembly->context, &assembly->globals, OpVariable, pointer_type, id, storage_class);
    EMIT(assembly->context, &assembly->decorations, OpDecorate, id, kind, value);
    if (storage_class != StorageClassStorageBuffer) PUSH(&assembly->context->arena, assembly->listed, id);
    return (Place){id, storage_class, type};
}

static Place element(Assembly *assembly, Place whole, uint32_t type, uint32_t index) {
    uint32_t pointer_type = type_with(assembly, OpTypePointer, 2, whole.storage_class, type);
    return (Place){compute(assembly, OpAccessChain, pointer_type, whole.pointer, index), whole.storage_class,
                   type};
}

static uint32_t load(Assembly *assembly, Place place) {
    return compute(assembly, OpLoad, place.type, place.pointer, 0);
}

static void store(Assembly *assembly, Place place, uint32_t value) {
    EMIT(assembly->context, &assembly->body, OpStore, place.pointer, value);
}

static void add_mode(Assembly *assembly, uint32_t kind) {
    EMIT(assembly->context, &assembly->modes, OpExecutionMode, MAIN_FUNCTION, kind);
}

static void append_section(Context *context, WordVector *words, WordVector section) {
    append_words(context, words, section.items, section.count);
}

static WordVector finish_assembly(Assembly *assembly, uint32_t model) {
    Context *context = assembly->context;
    uint32_t nothing = type_with(assembly, OpTypeVoid, 0, 0, 0);
    uint32_t signature = type_with(assembly, OpTypeFunction, 1, nothing, 0), label = assembly->bound++;
    const uint32_t header[] = {SPIRV_MAGIC, SPIRV_VERSION(1, 3), 0, assembly->bound, 0};
    const uint32_t entry_start[] = {model, MAIN_FUNCTION, NAME_MAIN, 0};
    WordVector words = {0}, entry = {0};
    append_words(context, &entry, entry_start, COUNT_OF(entry_start));
    append_section(context, &entry, assembly->listed);

    append_words(context, &words, header, COUNT_OF(header));
    append_section(context, &words, assembly->capabilities);
    EMIT(context, &words, OpMemoryModel, AddressingModelLogical, MemoryModelGLSL450);
    emit_words(context, &words, OpEntryPoint, entry.items, entry.count);
    append_section(context, &words, assembly->modes);
    append_section(context, &words, assembly->decorations);
    append_section(context, &words, assembly->globals);
    EMIT(context, &words, OpFunction, nothing, MAIN_FUNCTION, 0, signature);
    EMIT(context, &words, OpLabel, label);
    append_section(context, &words, assembly->body);
    emit_words(context, &words, OpReturn, NULL, 0);
    emit_words(context, &words, OpFunctionEnd, NULL, 0);
    return words;
}

static Slot slot_or_position(Slots slots, uint32_t index) {
    return index < slots.count ? slots.items[index] : POSITION_SLOT;
}

static Place declare_slot(Assembly *assembly, uint32_t storage_class, Slot slot, uint32_t type) {
    if (slot.location == ABSENT)
        return declare(assembly, storage_class, type, DecorationBuiltIn, BuiltInPosition);
    return declare(assembly, storage_class, type, DecorationLocation, slot.location);
}

/* A slot of a tessellation stage: an array with an element for each vertex, unless it is per patch. */
static Place declare_for_patch(Assembly *assembly, uint32_t storage_class, Slot slot, uint32_t vertices) {
    uint32_t type = vector_type_of(assembly, slot);
    if (!slot.is_per_patch)
        return declare_slot(assembly, storage_class, slot, array_type(assembly, type, vertices));
    Place place = declare_slot(assembly, storage_class, slot, type);
    decorate(assembly, place, DecorationPatch);
    return place;
}

static Place at_vertex(Assembly *assembly, Place place, Slot slot, uint32_t vertex) {
    return slot.is_per_patch ? place : element(assembly, place, vector_type_of(assembly, slot), vertex);
}

static uint32_t load_built_in(Assembly *assembly, uint32_t built_in) {
    return load(assembly,
                declare(assembly, StorageClassInput, unsigned_type(assembly), DecorationBuiltIn, built_in));
}

WordVector feeding_vertex_shader(const Interface *interface) {
    Assembly assembly = begin_assembly(interface);
    for (uint32_t i = 0; i <= interface->inputs.count; i++) {
        Slot slot = slot_or_position(interface->inputs, i);
        uint32_t type = vector_type_of(&assembly, slot);
        uint32_t value = load(&assembly, declare(&assembly, StorageClassInput, type, DecorationLocation, i));
        store(&assembly, declare_slot(&assembly, StorageClassOutput, slot, type), value);
    }
    return finish_assembly(&assembly, ExecutionModelVertex);
}

/* Either tessellation stage may set these modes, and one of them must. */
static void add_missing_modes(Assembly *assembly, const Interface *interface) {
    static const uint32_t CHOICES[][3] = {
        {ExecutionModeTriangles, ExecutionModeQuads, ExecutionModeIsolines},
        {ExecutionModeSpacingEqual, ExecutionModeSpacingFractionalEven, ExecutionModeSpacingFractionalOdd},
        {ExecutionModeVertexOrderCw, ExecutionModeVertexOrderCcw, ExecutionModeVertexOrderCcw}};
    for (size_t i = 0; i < COUNT_OF(CHOICES); i++) {
        uint32_t chosen = CHOICES[i][0];
        for (size_t j = 0; j < COUNT_OF(CHOICES[i]); j++)
            if (execution_mode(interface->shader, interface->entry, CHOICES[i][j]) != ABSENT)
                chosen = CHOICES[i][j];
        add_mode(assembly, chosen);
    }
}

static Place declare_levels(Assembly *assembly, uint32_t storage_class, uint32_t built_in, uint32_t count) {
    Place levels = declare(assembly, storage_class, array_type(assembly, float_type(assembly), count),
                           DecorationBuiltIn, built_in);
    decorate(assembly, levels, DecorationPatch);
    return levels;
}

static void set_levels(Assembly *assembly, uint32_t built_in, uint32_t count) {
    uint32_t type = float_type(assembly),
             level = emit_scalar(assembly, type, 32, float_bits(SCALAR_FLOAT32, 2.5));
    Place levels = declare_levels(assembly, StorageClassOutput, built_in, count);
    for (uint32_t i = 0; i < count; i++)
        store(assembly, element(assembly, levels, type, number(assembly, i)), level);
}

WordVector feeding_control_shader(const Interface *interface) {
    Assembly assembly = begin_assembly(interface);
    uint32_t vertices = interface->vertices_per_draw, own = load_built_in(&assembly, BuiltInInvocationId);
    EMIT(assembly.context, &assembly.modes, OpExecutionMode, MAIN_FUNCTION, ExecutionModeOutputVertices,
         vertices);
    add_missing_modes(&assembly, interface);
    for (uint32_t i = 0; i <= interface->inputs.count; i++) {
        Slot slot = slot_or_position(interface->inputs, i), source = slot;
        source.is_per_patch = false;
        Place input = declare_for_patch(&assembly, StorageClassInput, source, MOST_PATCH_VERTICES);
        Place output = declare_for_patch(&assembly, StorageClassOutput, slot, vertices);
        uint32_t value = load(
            &assembly, at_vertex(&assembly, input, source, slot.is_per_patch ? number(&assembly, 0) : own));
        store(&assembly, at_vertex(&assembly, output, slot, own), value);
    }
    set_levels(&assembly, BuiltInTessLevelOuter, OUTER_LEVELS);
    set_levels(&assembly, BuiltInTessLevelInner, INNER_LEVELS);
    return finish_assembly(&assembly, ExecutionModelTessellationControl);
}

/* Stores words one after another in a buffer. */
typedef struct Recorder {
    Assembly *assembly;
    Place words;
    uint32_t position; /* a value */
} Recorder;

static Recorder begin_record(Assembly *assembly, const Interface *interface) {
    Context *context = assembly->context;
    uint32_t word = unsigned_type(assembly), array = type_with(assembly, OpTypeRuntimeArray, 1, word, 0);
    uint32_t block = type_with(assembly, OpTypeStruct, 1, array, 0);
    EMIT(context, &assembly->decorations, OpDecorate, array, DecorationArrayStride, sizeof(uint32_t));
    EMIT(context, &assembly->decorations, OpDecorate, block, DecorationBlock);
    EMIT(context, &assembly->decorations, OpMemberDecorate, block, 0, DecorationOffset, 0);
    Place buffer =
        declare(assembly, StorageClassStorageBuffer, block, DecorationBinding, interface->patch_binding);
    EMIT(context, &assembly->decorations, OpDecorate, buffer.pointer, DecorationDescriptorSet, 0);
    uint32_t patch = load_built_in(assembly, BuiltInPrimitiveId);
    uint32_t start = compute(assembly, OpIMul, word, patch, number(assembly, interface->capture_stride / 4));
    return (Recorder){assembly, element(assembly, buffer, array, number(assembly, 0)), start};
}

static void record_elements(Recorder *recorder, Place whole, uint32_t type, uint32_t mask) {
    Assembly *assembly = recorder->assembly;
    uint32_t word = unsigned_type(assembly);
    for (uint32_t i = 0; i < COMPONENTS; i++) {
        if (!(mask >> i & 1)) continue;
        uint32_t value = load(assembly, element(assembly, whole, type, number(assembly, i)));
        if (type != word) value = compute(assembly, OpBitcast, word, value, 0);
        store(assembly, element(assembly, recorder->words, word, recorder->position), value);
        recorder->position = compute(assembly, OpIAdd, word, recorder->position, number(assembly, 1));
    }
}

WordVector draining_evaluation_shader(const Interface *interface) {
    Assembly assembly = begin_assembly(interface);
    add_missing_modes(&assembly, interface);
    Recorder recorder = begin_record(&assembly, interface);
    FOR_EACH (Slot, slot, interface->outputs) {
        Place input = declare_for_patch(&assembly, StorageClassInput, slot, MOST_PATCH_VERTICES);
        for (uint32_t vertex = 0; vertex < copies_in_patch(interface, slot); vertex++)
            record_elements(&recorder, at_vertex(&assembly, input, slot, number(&assembly, vertex)),
                            lane_type_of(&assembly, slot), slot.components);
    }
    Place outer = declare_levels(&assembly, StorageClassInput, BuiltInTessLevelOuter, OUTER_LEVELS);
    Place inner = declare_levels(&assembly, StorageClassInput, BuiltInTessLevelInner, INNER_LEVELS);
    record_elements(&recorder, outer, float_type(&assembly), (1U << OUTER_LEVELS) - 1);
    record_elements(&recorder, inner, float_type(&assembly), (1U << INNER_LEVELS) - 1);
    return finish_assembly(&assembly, ExecutionModelTessellationEvaluation);
}

/* Adds the components that a slot has to a running sum. */
static uint32_t add_components(Assembly *assembly, uint32_t sum, Place place, Slot slot) {
    uint32_t lane = lane_type_of(assembly, slot), type = float_type(assembly);
    for (uint32_t i = 0; i < COMPONENTS; i++) {
        if (!(slot.components >> i & 1)) continue;
        uint32_t value = load(assembly, element(assembly, place, lane, number(assembly, i)));
        if (lane != type)
            value = compute(assembly, is_float(slot.scalar) ? OpFConvert : OpConvertSToF, type, value, 0);
        sum = compute(assembly, OpFAdd, type, sum, value);
    }
    return sum;
}

WordVector draining_fragment_shader(const Interface *interface) {
    Assembly assembly = begin_assembly(interface);
    add_mode(&assembly, ExecutionModeOriginUpperLeft);
    uint32_t type = float_type(&assembly), sum = emit_scalar(&assembly, type, 32, 0);
    Slots slots = is_captured(interface) ? interface->outputs : (Slots){0};
    FOR_EACH (Slot, slot, slots) {
        Place input = declare_slot(&assembly, StorageClassInput, slot, vector_type_of(&assembly, slot));
        if (!is_float(slot.scalar)) decorate(&assembly, input, DecorationFlat);
        sum = add_components(&assembly, sum, input, slot);
    }
    store(&assembly, declare(&assembly, StorageClassOutput, type, DecorationLocation, 0), sum);
    return finish_assembly(&assembly, ExecutionModelFragment);
}
