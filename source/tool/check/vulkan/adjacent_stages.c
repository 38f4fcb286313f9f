#include "tool/check/vulkan/adjacent_stages.h"

#include "support/bits.h"
#include "tool/check/module/builder.h"
#include "tool/check/reflect/varyings.h"

enum { MAIN_FUNCTION = 1, NAME_MAIN = 0x6e69616d };

static Builder begin_stage(const Interface *interface) {
    Builder builder = {.context = context_of(interface), .bound = MAIN_FUNCTION + 1};
    EMIT(builder.context, &builder.preamble, OpCapability, CapabilityShader);
    if (is_tessellated(interface))
        EMIT(builder.context, &builder.preamble, OpCapability, CapabilityTessellation);
    return builder;
}

static uint32_t float_type(Builder *builder) { return type_with(builder, OpTypeFloat, 1, 32, 0); }

static uint32_t number(Builder *builder, uint32_t value) {
    return emit_scalar(builder, unsigned_type(builder), 32, value);
}

static uint32_t array_type(Builder *builder, uint32_t element, uint32_t length) {
    return type_with(builder, OpTypeArray, 2, element, number(builder, length));
}

static uint32_t lane_type_of(Builder *builder, Slot slot) {
    uint32_t width = 8 * scalar_size(slot.scalar);
    if (width == 16) {
        EMIT(builder->context, &builder->preamble, OpCapability, CapabilityStorageInputOutput16);
        EMIT(builder->context, &builder->preamble, OpCapability,
             is_float(slot.scalar) ? CapabilityFloat16 : CapabilityInt16);
    }
    return is_float(slot.scalar) ? type_with(builder, OpTypeFloat, 1, width, 0)
                                 : type_with(builder, OpTypeInt, 2, width, slot.is_signed);
}

static uint32_t vector_type_of(Builder *builder, Slot slot) {
    return type_with_lanes(builder, lane_type_of(builder, slot), count_ones(slot.components));
}

/* A variable, or an element of one. */
typedef struct Pointer {
    uint32_t id, storage_class, type;
} Pointer;

static void decorate(Builder *builder, Pointer pointer, uint32_t kind) {
    EMIT(builder->context, &builder->decorations, OpDecorate, pointer.id, kind);
}

/* `kind` is DecorationLocation, DecorationBuiltIn or DecorationBinding. */
static Pointer declare(Builder *builder, uint32_t storage_class, uint32_t type, uint32_t kind,
                       uint32_t value) {
    uint32_t pointer_type = type_with(builder, OpTypePointer, 2, storage_class, type), id = builder->bound++;
    EMIT(builder->context, &builder->globals, OpVariable, pointer_type, id, storage_class);
    EMIT(builder->context, &builder->decorations, OpDecorate, id, kind, value);
    if (storage_class != StorageClassStorageBuffer) PUSH(&builder->context->arena, builder->listed, id);
    return (Pointer){id, storage_class, type};
}

static Pointer element(Builder *builder, Pointer whole, uint32_t type, uint32_t index) {
    uint32_t pointer_type = type_with(builder, OpTypePointer, 2, whole.storage_class, type);
    return (Pointer){compute(builder, OpAccessChain, pointer_type, whole.id, index), whole.storage_class,
                     type};
}

static uint32_t load(Builder *builder, Pointer pointer) {
    return compute(builder, OpLoad, pointer.type, pointer.id, 0);
}

static void store(Builder *builder, Pointer pointer, uint32_t value) {
    EMIT(builder->context, &builder->body, OpStore, pointer.id, value);
}

static void add_mode(Builder *builder, uint32_t kind) {
    EMIT(builder->context, &builder->modes, OpExecutionMode, MAIN_FUNCTION, kind);
}

static void append_section(Context *context, WordVector *words, WordVector section) {
    append_words(context, words, section.items, section.count);
}

static WordVector finish_stage(Builder *builder, uint32_t model) {
    Context *context = builder->context;
    uint32_t nothing = type_with(builder, OpTypeVoid, 0, 0, 0);
    uint32_t signature = type_with(builder, OpTypeFunction, 1, nothing, 0), label = builder->bound++;
    const uint32_t header[] = {SPIRV_MAGIC, SPIRV_VERSION(1, 3), 0, builder->bound, 0};
    const uint32_t entry_start[] = {model, MAIN_FUNCTION, NAME_MAIN, 0};
    WordVector words = {0}, entry = {0};
    append_words(context, &entry, entry_start, COUNT_OF(entry_start));
    append_section(context, &entry, builder->listed);

    append_words(context, &words, header, COUNT_OF(header));
    append_section(context, &words, builder->preamble);
    EMIT(context, &words, OpMemoryModel, AddressingModelLogical, MemoryModelGLSL450);
    emit_words(context, &words, OpEntryPoint, entry.items, entry.count);
    append_section(context, &words, builder->modes);
    append_section(context, &words, builder->decorations);
    append_section(context, &words, builder->globals);
    EMIT(context, &words, OpFunction, nothing, MAIN_FUNCTION, 0, signature);
    EMIT(context, &words, OpLabel, label);
    append_section(context, &words, builder->body);
    emit_words(context, &words, OpReturn, NULL, 0);
    emit_words(context, &words, OpFunctionEnd, NULL, 0);
    return words;
}

/* One slot for each input variable, and Position after them. */
static Slots inputs_and_position(const Interface *interface) {
    Slots slots = split_slots(interface, interface->inputs);
    PUSH(&context_of(interface)->arena, slots, POSITION_SLOT);
    return slots;
}

/* Vulkan wants the variables of two stages to match in location, first component and type. */
static Pointer declare_slot(Builder *builder, uint32_t storage_class, Slot slot, uint32_t type) {
    if (slot.location == ABSENT)
        return declare(builder, storage_class, type, DecorationBuiltIn, BuiltInPosition);
    Pointer pointer = declare(builder, storage_class, type, DecorationLocation, slot.location);
    uint32_t first = trailing_zeros(slot.components);
    if (first)
        EMIT(builder->context, &builder->decorations, OpDecorate, pointer.id, DecorationComponent, first);
    return pointer;
}

/* A component of a vector, or a scalar itself. */
static Pointer component(Builder *builder, Pointer whole, Slot slot, uint32_t index) {
    uint32_t lane = lane_type_of(builder, slot);
    return whole.type == lane ? whole : element(builder, whole, lane, number(builder, index));
}

/* A slot of a tessellation stage: an array with an element for each vertex, unless it is per patch. */
static Pointer declare_for_patch(Builder *builder, uint32_t storage_class, Slot slot, uint32_t vertices) {
    uint32_t type = vector_type_of(builder, slot);
    if (!slot.is_per_patch)
        return declare_slot(builder, storage_class, slot, array_type(builder, type, vertices));
    Pointer pointer = declare_slot(builder, storage_class, slot, type);
    decorate(builder, pointer, DecorationPatch);
    return pointer;
}

static Pointer at_vertex(Builder *builder, Pointer pointer, Slot slot, uint32_t vertex) {
    return slot.is_per_patch ? pointer : element(builder, pointer, vector_type_of(builder, slot), vertex);
}

static uint32_t load_built_in(Builder *builder, uint32_t built_in) {
    return load(builder,
                declare(builder, StorageClassInput, unsigned_type(builder), DecorationBuiltIn, built_in));
}

WordVector passthrough_vertex_shader(const Interface *interface) {
    Builder builder = begin_stage(interface);
    Slots slots = inputs_and_position(interface);
    uint32_t attribute = 0;
    for (uint32_t i = 0; i < slots.count; i++) {
        Slot slot = slots.items[i], source = slot;
        attribute += i && slot.location != slots.items[i - 1].location;
        source.location = attribute;
        uint32_t type = vector_type_of(&builder, slot);
        uint32_t value = load(&builder, declare_slot(&builder, StorageClassInput, source, type));
        store(&builder, declare_slot(&builder, StorageClassOutput, slot, type), value);
    }
    return finish_stage(&builder, ExecutionModelVertex);
}

/* Either tessellation stage may set these modes, and one of them must. */
static void add_missing_modes(Builder *builder, const Interface *interface) {
    static const uint32_t CHOICES[][3] = {
        {ExecutionModeTriangles, ExecutionModeQuads, ExecutionModeIsolines},
        {ExecutionModeSpacingEqual, ExecutionModeSpacingFractionalEven, ExecutionModeSpacingFractionalOdd},
        {ExecutionModeVertexOrderCw, ExecutionModeVertexOrderCcw, ExecutionModeVertexOrderCcw}};
    for (size_t i = 0; i < COUNT_OF(CHOICES); i++) {
        uint32_t chosen = CHOICES[i][0];
        for (size_t j = 0; j < COUNT_OF(CHOICES[i]); j++)
            if (execution_mode(interface->shader, interface->entry, CHOICES[i][j]) != ABSENT)
                chosen = CHOICES[i][j];
        add_mode(builder, chosen);
    }
}

static Pointer declare_levels(Builder *builder, uint32_t storage_class, uint32_t built_in, uint32_t count) {
    Pointer levels = declare(builder, storage_class, array_type(builder, float_type(builder), count),
                             DecorationBuiltIn, built_in);
    decorate(builder, levels, DecorationPatch);
    return levels;
}

static void set_levels(Builder *builder, uint32_t built_in, uint32_t count) {
    uint32_t type = float_type(builder),
             level = emit_scalar(builder, type, 32, float_bits(SCALAR_FLOAT32, 2.5));
    Pointer levels = declare_levels(builder, StorageClassOutput, built_in, count);
    for (uint32_t i = 0; i < count; i++)
        store(builder, element(builder, levels, type, number(builder, i)), level);
}

WordVector passthrough_control_shader(const Interface *interface) {
    Builder builder = begin_stage(interface);
    uint32_t vertices = interface->vertices_per_draw, own = load_built_in(&builder, BuiltInInvocationId);
    EMIT(builder.context, &builder.modes, OpExecutionMode, MAIN_FUNCTION, ExecutionModeOutputVertices,
         vertices);
    add_missing_modes(&builder, interface);
    Slots slots = inputs_and_position(interface);
    FOR_EACH (Slot, slot, slots) {
        Slot source = slot;
        source.is_per_patch = false;
        Pointer input = declare_for_patch(&builder, StorageClassInput, source, MAX_PATCH_VERTICES);
        Pointer output = declare_for_patch(&builder, StorageClassOutput, slot, vertices);
        uint32_t value =
            load(&builder, at_vertex(&builder, input, source, slot.is_per_patch ? number(&builder, 0) : own));
        store(&builder, at_vertex(&builder, output, slot, own), value);
    }
    set_levels(&builder, BuiltInTessLevelOuter, OUTER_LEVELS);
    set_levels(&builder, BuiltInTessLevelInner, INNER_LEVELS);
    return finish_stage(&builder, ExecutionModelTessellationControl);
}

/* Stores words one after another in a buffer. */
typedef struct Recorder {
    Builder *builder;
    Pointer words;
    uint32_t position; /* a value */
} Recorder;

static Recorder begin_record(Builder *builder, const Interface *interface) {
    Context *context = builder->context;
    uint32_t word = unsigned_type(builder), array = type_with(builder, OpTypeRuntimeArray, 1, word, 0);
    uint32_t block = type_with(builder, OpTypeStruct, 1, array, 0);
    EMIT(context, &builder->decorations, OpDecorate, array, DecorationArrayStride, sizeof(uint32_t));
    EMIT(context, &builder->decorations, OpDecorate, block, DecorationBlock);
    EMIT(context, &builder->decorations, OpMemberDecorate, block, 0, DecorationOffset, 0);
    Pointer buffer =
        declare(builder, StorageClassStorageBuffer, block, DecorationBinding, interface->patch_binding);
    EMIT(context, &builder->decorations, OpDecorate, buffer.id, DecorationDescriptorSet, 0);
    uint32_t patch = load_built_in(builder, BuiltInPrimitiveId);
    uint32_t start = compute(builder, OpIMul, word, patch, number(builder, interface->capture_stride / 4));
    return (Recorder){builder, element(builder, buffer, array, number(builder, 0)), start};
}

static void record_components(Recorder *recorder, Pointer whole, Slot slot) {
    Builder *builder = recorder->builder;
    uint32_t word = unsigned_type(builder);
    for (uint32_t i = 0; i < count_ones(slot.components); i++) {
        Pointer part = component(builder, whole, slot, i);
        uint32_t value = load(builder, part);
        if (part.type != word) value = compute(builder, OpBitcast, word, value, 0);
        store(builder, element(builder, recorder->words, word, recorder->position), value);
        recorder->position = compute(builder, OpIAdd, word, recorder->position, number(builder, 1));
    }
}

static void record_levels(Recorder *recorder, uint32_t built_in, uint32_t count) {
    record_components(recorder, declare_levels(recorder->builder, StorageClassInput, built_in, count),
                      (Slot){.components = (1U << count) - 1, .scalar = SCALAR_FLOAT32});
}

WordVector sink_evaluation_shader(const Interface *interface) {
    Builder builder = begin_stage(interface);
    add_missing_modes(&builder, interface);
    Recorder recorder = begin_record(&builder, interface);
    Slots slots = split_slots(interface, interface->outputs);
    FOR_EACH (Slot, slot, slots) {
        Pointer input = declare_for_patch(&builder, StorageClassInput, slot, MAX_PATCH_VERTICES);
        for (uint32_t vertex = 0; vertex < copies_in_patch(interface, slot); vertex++)
            record_components(&recorder, at_vertex(&builder, input, slot, number(&builder, vertex)), slot);
    }
    record_levels(&recorder, BuiltInTessLevelOuter, OUTER_LEVELS);
    record_levels(&recorder, BuiltInTessLevelInner, INNER_LEVELS);
    return finish_stage(&builder, ExecutionModelTessellationEvaluation);
}

/* Adds the components that a slot has to a running sum. */
static uint32_t add_components(Builder *builder, uint32_t sum, Pointer pointer, Slot slot) {
    uint32_t lane = lane_type_of(builder, slot), type = float_type(builder);
    for (uint32_t i = 0; i < count_ones(slot.components); i++) {
        uint32_t value = load(builder, component(builder, pointer, slot, i));
        if (lane != type)
            value = compute(builder, is_float(slot.scalar) ? OpFConvert : OpConvertSToF, type, value, 0);
        sum = compute(builder, OpFAdd, type, sum, value);
    }
    return sum;
}

WordVector sink_fragment_shader(const Interface *interface) {
    Builder builder = begin_stage(interface);
    add_mode(&builder, ExecutionModeOriginUpperLeft);
    uint32_t type = float_type(&builder), sum = emit_scalar(&builder, type, 32, 0);
    Slots slots = is_captured(interface) ? split_slots(interface, interface->outputs) : (Slots){0};
    FOR_EACH (Slot, slot, slots) {
        Pointer input = declare_slot(&builder, StorageClassInput, slot, vector_type_of(&builder, slot));
        if (!is_float(slot.scalar)) decorate(&builder, input, DecorationFlat);
        sum = add_components(&builder, sum, input, slot);
    }
    store(&builder, declare(&builder, StorageClassOutput, type, DecorationLocation, 0), sum);
    return finish_stage(&builder, ExecutionModelFragment);
}
