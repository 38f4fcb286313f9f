#include "tool/check/neighbours.h"

#include "tool/check/varyings.h"

enum { MAIN_FUNCTION = 1, NAME_MAIN = 0x6e69616d, COMPONENTS = 4, MOST_PATCH_VERTICES = 32 };

/* A module in the making, one vector for each section. */
typedef struct Assembly {
    Context *context;
    WordVector capabilities, listed, modes, decorations, globals, body;
    uint32_t bound;
} Assembly;

static Assembly begin_assembly(const Interface *interface) {
    Assembly assembly = {.context = context_of(interface), .bound = MAIN_FUNCTION + 1};
    EMIT(assembly.context, &assembly.capabilities, OpCapability, CapabilityShader);
    if (is_tessellated(interface))
        EMIT(assembly.context, &assembly.capabilities, OpCapability, CapabilityTessellation);
    return assembly;
}

static uint32_t type_with(Assembly *assembly, Opcode opcode, uint32_t count, uint32_t first,
                          uint32_t second) {
    const uint32_t operands[] = {assembly->bound, first, second};
    uint32_t opening = (count + 2) << 16 | OPCODE_INFO[opcode].number;
    const uint32_t *words = assembly->globals.items;
    for (uint32_t at = 0; at < assembly->globals.count; at += words[at] >> 16)
        if (words[at] == opening && memcmp(&words[at + 2], &operands[1], count * sizeof(uint32_t)) == 0)
            return words[at + DECLARED_TYPE];
    emit_words(assembly->context, &assembly->globals, opcode, operands, count + 1);
    return assembly->bound++;
}

static uint32_t unsigned_type(Assembly *assembly) { return type_with(assembly, OpTypeInt, 2, 32, 0); }
static uint32_t float_type(Assembly *assembly) { return type_with(assembly, OpTypeFloat, 1, 32, 0); }

static uint32_t constant(Assembly *assembly, uint32_t type, uint32_t bits) {
    EMIT(assembly->context, &assembly->globals, OpConstant, type, assembly->bound, bits);
    return assembly->bound++;
}

static uint32_t number(Assembly *assembly, uint32_t value) {
    return constant(assembly, unsigned_type(assembly), value);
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
    return type_with(assembly, OpTypeVector, 2, lane_type_of(assembly, slot), COMPONENTS);
}

/* A variable, or an element of one. */
typedef struct Place {
    uint32_t pointer, storage_class, type;
} Place;

static void decorate(Assembly *assembly, Place place, uint32_t kind) {
    EMIT(assembly->context, &assembly->decorations, OpDecorate, place.pointer, kind);
}

/* `kind` is DecorationLocation or DecorationBuiltIn. */
static Place declare(Assembly *assembly, uint32_t storage_class, uint32_t type, uint32_t kind,
                     uint32_t value) {
    uint32_t pointer_type = type_with(assembly, OpTypePointer, 2, storage_class, type),
             id = assembly->bound++;
    EMIT(assembly->context, &assembly->globals, OpVariable, pointer_type, id, storage_class);
    EMIT(assembly->context, &assembly->decorations, OpDecorate, id, kind, value);
    PUSH(&assembly->context->arena, assembly->listed, id);
    return (Place){id, storage_class, type};
}

static uint32_t compute(Assembly *assembly, Opcode opcode, uint32_t type, uint32_t first, uint32_t second) {
    const uint32_t operands[] = {type, assembly->bound, first, second};
    emit_words(assembly->context, &assembly->body, opcode, operands, second ? 4 : 3);
    return assembly->bound++;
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

/* Position is treated as one more slot, which has no location. */
static const Slot POSITION = {.location = ABSENT, .components = 0xf, .scalar = SCALAR_FLOAT32};

static Slot slot_or_position(Slots slots, uint32_t index) {
    return index < slots.count ? slots.items[index] : POSITION;
}

static Place declare_slot(Assembly *assembly, uint32_t storage_class, Slot slot, uint32_t type) {
    if (slot.location == ABSENT)
        return declare(assembly, storage_class, type, DecorationBuiltIn, BuiltInPosition);
    return declare(assembly, storage_class, type, DecorationLocation, slot.location);
}

/* What one vertex of a patch has in a slot. */
static Place declare_for_vertex(Assembly *assembly, uint32_t storage_class, Slot slot, uint32_t vertices,
                                uint32_t index) {
    uint32_t type = vector_type_of(assembly, slot);
    if (slot.is_per_patch) {
        Place place = declare_slot(assembly, storage_class, slot, type);
        decorate(assembly, place, DecorationPatch);
        return place;
    }
    return element(assembly,
                   declare_slot(assembly, storage_class, slot, array_type(assembly, type, vertices)), type,
                   index);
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

static void set_levels(Assembly *assembly, uint32_t built_in, uint32_t count) {
    uint32_t type = float_type(assembly);
    Place levels =
        declare(assembly, StorageClassOutput, array_type(assembly, type, count), DecorationBuiltIn, built_in);
    decorate(assembly, levels, DecorationPatch);
    uint32_t level = constant(assembly, type, (uint32_t)float_bits(SCALAR_FLOAT32, 2.5));
    for (uint32_t i = 0; i < count; i++)
        store(assembly, element(assembly, levels, type, number(assembly, i)), level);
}

WordVector feeding_control_shader(const Interface *interface) {
    Assembly assembly = begin_assembly(interface);
    uint32_t vertices = interface->vertices_per_draw;
    EMIT(assembly.context, &assembly.modes, OpExecutionMode, MAIN_FUNCTION, ExecutionModeOutputVertices,
         vertices);
    add_missing_modes(&assembly, interface);
    uint32_t own = load(&assembly, declare(&assembly, StorageClassInput, unsigned_type(&assembly),
                                           DecorationBuiltIn, BuiltInInvocationId));
    for (uint32_t i = 0; i <= interface->inputs.count; i++) {
        Slot slot = slot_or_position(interface->inputs, i), source = slot;
        source.is_per_patch = false;
        uint32_t index = slot.is_per_patch ? number(&assembly, 0) : own;
        uint32_t value = load(
            &assembly, declare_for_vertex(&assembly, StorageClassInput, source, MOST_PATCH_VERTICES, index));
        store(&assembly, declare_for_vertex(&assembly, StorageClassOutput, slot, vertices, own), value);
    }
    set_levels(&assembly, BuiltInTessLevelOuter, 4);
    set_levels(&assembly, BuiltInTessLevelInner, 2);
    return finish_assembly(&assembly, ExecutionModelTessellationControl);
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
    uint32_t type = float_type(&assembly), sum = constant(&assembly, type, 0);
    FOR_EACH (Slot, slot, interface->outputs) {
        Place input = declare_slot(&assembly, StorageClassInput, slot, vector_type_of(&assembly, slot));
        if (!is_float(slot.scalar)) decorate(&assembly, input, DecorationFlat);
        sum = add_components(&assembly, sum, input, slot);
    }
    store(&assembly, declare(&assembly, StorageClassOutput, type, DecorationLocation, 0), sum);
    return finish_assembly(&assembly, ExecutionModelFragment);
}
