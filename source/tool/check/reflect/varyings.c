#include "tool/check/reflect/varyings.h"

#include "support/bits.h"
#include "tool/check/reflect/descriptors.h"
#include "tool/check/reflect/images.h"
#include "tool/check/reflect/layout.h"

enum { MAX_LOCATIONS = 32, PATCH_VERTICES = 4, CAPTURED_VERTICES = 512 };

static bool is_per_patch(const Shader *shader, Varying part) {
    return part.built_in == BuiltInTessLevelOuter || part.built_in == BuiltInTessLevelInner ||
           decoration(shader, part.variable, DecorationPatch) != ABSENT ||
           member_decoration(shader, part.block, part.member, DecorationPatch) != ABSENT;
}

/* Some stages see an array with an element for each vertex, whose outer level takes no locations. */
static Instruction type_for_one_vertex(const Interface *interface, Instruction variable) {
    const Shader *shader = interface->shader;
    Instruction type = pointee_of(shader, variable);
    uint32_t id = result_of(variable), model = model_of(interface);
    bool is_arrayed = word_of(variable, VARIABLE_CLASS) == StorageClassInput
                          ? is_tessellated(interface) || model == ExecutionModelGeometry
                          : model == ExecutionModelTessellationControl;
    if (decoration(shader, id, DecorationPerVertexKHR) != ABSENT) is_arrayed = true;
    if (decoration(shader, id, DecorationPatch) != ABSENT) is_arrayed = false;
    return is_arrayed && type.opcode == OpTypeArray ? follow(shader, type, ELEMENT_TYPE) : type;
}

static void add_parts(const Interface *interface, Varyings *parts, Instruction variable) {
    const Shader *shader = interface->shader;
    Instruction type = type_for_one_vertex(interface, variable);
    uint32_t id = result_of(variable), block = result_of(type);
    Varying part = {.variable = id,
                    .member = ABSENT,
                    .type = block,
                    .built_in = decoration(shader, id, DecorationBuiltIn),
                    .location = decoration(shader, id, DecorationLocation),
                    .component = decoration(shader, id, DecorationComponent)};
    if (decoration(shader, block, DecorationBlock) == ABSENT) {
        PUSH(&shader->context->arena, *parts, part);
        return;
    }
    part.block = block;
    for (part.member = 0; part.member < member_count(type); part.member++) {
        uint32_t location = member_decoration(shader, block, part.member, DecorationLocation);
        if (location != ABSENT) part.location = location;
        part.type = word_of(type, FIRST_MEMBER + part.member);
        part.built_in = member_decoration(shader, block, part.member, DecorationBuiltIn);
        part.component = member_decoration(shader, block, part.member, DecorationComponent);
        PUSH(&shader->context->arena, *parts, part);
        if (part.location != ABSENT)
            part.location += leaves_of(interface, definition_of(shader, part.type)).count;
    }
}

static Varyings parts_of(const Interface *interface, uint32_t storage_class) {
    Varyings parts = {0};
    FOR_EACH (Instruction, variable, interface->shader->instructions)
        if (variable.opcode == OpVariable && word_of(variable, VARIABLE_CLASS) == storage_class &&
            entry_lists(interface->entry, result_of(variable)))
            add_parts(interface, &parts, variable);
    return parts;
}

Varyings outputs_of(const Interface *interface) { return parts_of(interface, StorageClassOutput); }

/* Front ends declare outputs that they never write, such as most of gl_PerVertex. */
static bool may_be_written(const Interface *interface, Varying part) {
    const Shader *shader = interface->shader;
    if (definition_of(shader, part.variable).count > VARIABLE_INITIALIZER) return true;
    uint32_t member_position = CHAIN_INDEXES + (model_of(interface) == ExecutionModelTessellationControl);
    bool is_in_function = false;
    FOR_EACH (Instruction, user, shader->instructions) {
        is_in_function |= user.opcode == OpFunction;
        if (!is_in_function) continue;
        if (is_access_chain(user)) {
            uint32_t member = interface->constants[result_of(follow(shader, user, member_position))];
            if (word_of(user, CHAIN_BASE) == part.variable &&
                (part.member == ABSENT || member == ABSENT || member == part.member))
                return true;
        } else if (user.opcode == OpStore || user.opcode == OpCopyMemory || user.opcode == OpCopyObject ||
                   user.opcode == OpFunctionCall || user.opcode == OpExtInst) {
            for (uint32_t i = 1; i < user.count; i++)
                if (user.words[i] == part.variable && (user.opcode != OpExtInst || i >= EXTENDED_OPERANDS))
                    return true;
        }
    }
    return false;
}

static void add_slot(const Interface *interface, Slots *slots, Slot slot) {
    if (slot.location >= MAX_LOCATIONS) UNSUPPORTED(interface, "uses location %u", slot.location);
    if (scalar_size(slot.scalar) > sizeof(uint32_t)) UNSUPPORTED(interface, "has a 64-bit input or output");
    for (uint32_t i = 0; i < slots->count; i++)
        if (slots->items[i].location == slot.location) {
            slots->items[i].components |= slot.components;
            slots->items[i].starts |= slot.starts;
            return;
        }
    PUSH(&context_of(interface)->arena, *slots, slot);
}

static void add_slots(const Interface *interface, Slots *slots, Varying part) {
    const Shader *shader = interface->shader;
    if (part.built_in != ABSENT) return;
    if (part.location == ABSENT) UNSUPPORTED(interface, "variable %%%u has no location", part.variable);
    Instructions leaves = leaves_of(interface, definition_of(shader, part.type));
    for (uint32_t i = 0; i < leaves.count; i++) {
        Instruction lane = lane_type(shader, leaves.items[i]);
        uint32_t first = part.component == ABSENT ? 0 : part.component, count = lane_count(leaves.items[i]);
        if (first >= COMPONENTS || count > COMPONENTS - first || lane.opcode == OpTypePointer)
            UNSUPPORTED(interface, "variable %%%u does not fit its location", part.variable);
        add_slot(interface, slots,
                 (Slot){.location = part.location + i,
                        .components = ((1U << count) - 1) << first,
                        .starts = 1U << first,
                        .scalar = scalar_of_type(lane),
                        .is_signed = word_of(lane, INT_IS_SIGNED),
                        .is_per_patch = is_per_patch(shader, part)});
    }
}

Slots split_slots(const Interface *interface, Slots slots) {
    Slots parts = {0};
    FOR_EACH (Slot, slot, slots) {
        for (uint32_t bit = 1; bit <= slot.components; bit <<= 1) {
            Slot part = slot;
            part.components = part.starts = bit;
            if (slot.starts & bit)
                PUSH(&context_of(interface)->arena, parts, part);
            else if (slot.components & bit)
                parts.items[parts.count - 1].components |= bit;
        }
    }
    return parts;
}

typedef struct Primitive {
    uint32_t mode, vertices;
    VkPrimitiveTopology topology;
} Primitive;

/* Three vertices at a time, because a vertex shader that indexes a table with its number has that many. */
static Primitive primitive_of(const Interface *interface) {
    static const Primitive GEOMETRY_INPUTS[] = {
        {ExecutionModeInputPoints, 1, VK_PRIMITIVE_TOPOLOGY_POINT_LIST},
        {ExecutionModeInputLines, 2, VK_PRIMITIVE_TOPOLOGY_LINE_LIST},
        {ExecutionModeInputLinesAdjacency, 4, VK_PRIMITIVE_TOPOLOGY_LINE_LIST_WITH_ADJACENCY},
        {ExecutionModeInputTrianglesAdjacency, 6, VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST_WITH_ADJACENCY}};
    if (is_tessellated(interface)) {
        uint32_t vertices = execution_mode(interface->shader, interface->entry, ExecutionModeOutputVertices);
        bool is_known = vertices >= PATCH_VERTICES && vertices <= MAX_PATCH_VERTICES;
        return (Primitive){0, is_known ? vertices : PATCH_VERTICES, VK_PRIMITIVE_TOPOLOGY_PATCH_LIST};
    }
    for (size_t i = 0; i < COUNT_OF(GEOMETRY_INPUTS); i++)
        if (execution_mode(interface->shader, interface->entry, GEOMETRY_INPUTS[i].mode) != ABSENT)
            return GEOMETRY_INPUTS[i];
    return (Primitive){0, 3, VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
}

VkPrimitiveTopology topology_of(const Interface *interface) { return primitive_of(interface).topology; }

static void lay_out_attribute(const Interface *interface, uint32_t index, Slot slot) {
    Region *region = region_at(interface, index);
    region->format = format_of_slot(slot);
    place_scalars(interface, region, slot.scalar, DRAW_COUNT * interface->vertices_per_draw * COMPONENTS);
}

static void reflect_inputs(Interface *interface) {
    Varyings parts = parts_of(interface, StorageClassInput);
    FOR_EACH (Varying, part, parts) add_slots(interface, &interface->inputs, part);
    for (uint32_t i = 0; i < interface->inputs.count; i++) {
        Slot *slot = &interface->inputs.items[i];
        slot->region = add_region(interface, "input %u", slot->location);
        lay_out_attribute(interface, slot->region, *slot);
    }
    if (model_of(interface) == ExecutionModelVertex) return;
    interface->positions = add_region(interface, "positions");
    lay_out_attribute(interface, interface->positions, (Slot){.scalar = SCALAR_FLOAT32});
    if (model_of(interface) == ExecutionModelFragment)
        region_at(interface, interface->positions)->filling = FILL_TRIANGLES;
}

static void add_render_targets(Interface *interface, Varyings parts) {
    for (uint32_t i = 0; i < interface->outputs.count; i++) {
        Slot *slot = &interface->outputs.items[i];
        slot->region = add_region(interface, "color %u", slot->location);
        lay_out_color_target(interface, region_at(interface, slot->region), *slot);
    }
    /* The depth that passes shows which fragments were kept, even if the shader writes nothing else. */
    bool needs_depth = contains_opcode(interface->shader, OpKill) ||
                       contains_opcode(interface->shader, OpTerminateInvocation) ||
                       contains_opcode(interface->shader, OpDemoteToHelperInvocation);
    FOR_EACH (Varying, part, parts) needs_depth |= part.built_in == BuiltInFragDepth;
    if (!needs_depth) return;
    interface->depth = add_region(interface, "depth");
    lay_out_depth_target(interface, region_at(interface, interface->depth));
}

static uint32_t add_capture(Interface *interface, const char *name) {
    uint32_t index = add_region(interface, "%s", name);
    region_at(interface, index)->filling = FILL_BLANK;
    region_at(interface, index)->is_output = true;
    return index;
}

static void repeat_record(Interface *interface, Region *region, uint32_t count) {
    interface->capture_stride = region->size;
    for (uint32_t offset = 0; offset < (count - 1) * interface->capture_stride; offset += sizeof(uint32_t))
        place_scalars(interface, region, (Scalar)region->scalars[offset], 1);
}

static void capture_outputs(Interface *interface, Varyings parts) {
    if (!parts.count) return;
    interface->capture = add_capture(interface, "vertices");
    Region *region = region_at(interface, interface->capture);
    FOR_EACH (Varying, part, parts) {
        part.offset = region->size;
        PUSH(&context_of(interface)->arena, interface->captured, part);
        Instructions leaves = leaves_of(interface, definition_of(interface->shader, part.type));
        FOR_EACH (Instruction, leaf, leaves) {
            Scalar scalar = scalar_of_type(lane_type(interface->shader, leaf));
            if (scalar_size(scalar) != sizeof(uint32_t))
                UNSUPPORTED(interface, "has an output not of 32 bits");
            place_scalars(interface, region, scalar, lane_count(leaf));
        }
    }
    bool amplifies = model_of(interface) != ExecutionModelVertex;
    repeat_record(interface, region,
                  amplifies ? CAPTURED_VERTICES : DRAW_COUNT * INSTANCE_COUNT * interface->vertices_per_draw);
}

/* A patch is recorded as sink_evaluation_shader() stores it: variable by variable, then the levels. */
static void capture_patches(Interface *interface, Varyings parts) {
    interface->patch_vertices =
        execution_mode(interface->shader, interface->entry, ExecutionModeOutputVertices);
    if (interface->patch_vertices > MAX_PATCH_VERTICES)
        UNSUPPORTED(interface, "does not set the size of its patch");
    FOR_EACH (Varying, part, parts)
        if (part.built_in == BuiltInPosition)
            PUSH(&context_of(interface)->arena, interface->outputs, POSITION_SLOT);
    uint32_t index = add_capture(interface, "patches");
    Region *region = region_at(interface, index);
    FOR_EACH (Slot, slot, interface->outputs) {
        if (scalar_size(slot.scalar) != sizeof(uint32_t))
            UNSUPPORTED(interface, "has an output not of 32 bits");
        place_scalars(interface, region, slot.scalar,
                      copies_in_patch(interface, slot) * count_ones(slot.components));
    }
    place_scalars(interface, region, SCALAR_FLOAT32, OUTER_LEVELS + INNER_LEVELS);
    repeat_record(interface, region, DRAW_COUNT);
    interface->patch_binding = add_internal_binding(interface, index);
}

void reflect_varyings(Interface *interface) {
    interface->vertices_per_draw = primitive_of(interface).vertices;
    reflect_inputs(interface);
    Varyings declared = outputs_of(interface), written = {0};
    FOR_EACH (Varying, part, declared) {
        /* The second source of a blend has no render target. */
        uint32_t index = decoration(interface->shader, part.variable, DecorationIndex);
        if (!may_be_written(interface, part) || (index != ABSENT && index != 0)) continue;
        PUSH(&context_of(interface)->arena, written, part);
        add_slots(interface, &interface->outputs, part);
    }
    if (model_of(interface) == ExecutionModelFragment)
        add_render_targets(interface, written);
    else if (is_captured(interface))
        capture_outputs(interface, written);
    else
        capture_patches(interface, written);
}
