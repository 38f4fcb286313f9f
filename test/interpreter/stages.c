/* What a shader exchanges with the pipeline: inputs, outputs, emitted vertices and discards.
 *
 * A scalar of the interface is known by its slot, which is a location and a component, or a built-in and an
 * index. So it does not matter how a module groups them into variables. Outputs are written to memory of
 * their own, to be compared like buffers.
 */
#include <math.h>
#include <stdio.h>

#include "real.h"

typedef enum { SLOT_LOCATION, SLOT_BUILT_IN, SLOT_PAYLOAD, SLOT_EVENT } SlotKind;

typedef struct {
    SlotKind kind;
    uint32_t number; /* The location, the built-in, the storage class or the opcode. */
    uint32_t component, vertex;
} Slot;

typedef struct Walk Walk;
struct Walk {
    Machine *m;
    const Variable *variable;
    uint32_t lane, cell;
    Slot slot;
    Cell *cells;
    void (*visit)(Walk *walk, const Type *scalar);
};

static uint64_t slot_address(Slot slot) {
    return ((uint64_t)slot.kind << 56 | (uint64_t)(slot.number & 0xfffff) << 36 |
            (uint64_t)slot.vertex << 20 | slot.component) *
           CELL_SIZE;
}

/* Each invocation has a space for each vertex that it emits. */
static Space output_space(const Machine *m, uint32_t lane) {
    return make_space(SPACE_OUTPUT, m->trace->invocations[lane].emitted * MAX_LANES + lane);
}

void describe_output(Place place, char *text, size_t size) {
    static const char *const KINDS[] = {"location", "built-in", "payload", "event"};
    uint64_t slot = place.address / CELL_SIZE;
    uint32_t which = (uint32_t)place.space;
    snprintf(text, size, "component %u of %s %u in vertex %u of invocation %u", (uint32_t)slot & 0xfffff,
             KINDS[slot >> 56 & 3], (uint32_t)(slot >> 36) & 0xfffff,
             which / MAX_LANES + ((uint32_t)(slot >> 20) & 0xffff), which % MAX_LANES);
}

bool is_event(Place output) { return output.address / CELL_SIZE >> 56 == SLOT_EVENT; }

/* ---- Slots ---- */

static void take_decorations(Walk *walk, uint32_t id, uint32_t member) {
    enum { SECOND_SOURCE = 1 << 16 };
    uint32_t location = decoration(walk->m, id, member, SpvDecorationLocation);
    uint32_t component = decoration(walk->m, id, member, SpvDecorationComponent);
    uint32_t built_in = decoration(walk->m, id, member, SpvDecorationBuiltIn);
    if (location != NONE) walk->slot = (Slot){SLOT_LOCATION, location, 0, walk->slot.vertex};
    if (built_in != NONE) walk->slot = (Slot){SLOT_BUILT_IN, built_in, 0, walk->slot.vertex};
    if (component != NONE) walk->slot.component = component;
    if (decoration(walk->m, id, member, SpvDecorationIndex) == 1) walk->slot.number += SECOND_SOURCE;
}

static void walk_type(Walk *walk, const Type *type) {
    if (type->kind == SpvOpTypeStruct) {
        for (uint32_t i = 0; i < type->length; i++) {
            if (walk->slot.kind == SLOT_LOCATION) walk->slot.component = 0;
            take_decorations(walk, type->id, i);
            walk_type(walk, type->members[i].type);
        }
    } else if (is_array(type) || type->kind == SpvOpTypeMatrix) {
        for (uint32_t i = 0; i < type->length; i++) walk_type(walk, type->element);
    } else {
        Slot start = walk->slot;
        uint32_t step = start.kind == SLOT_LOCATION && type->width == 64 ? 2 : 1;
        for (uint32_t i = 0; i < type->cells; i++, walk->cell++, walk->slot.component += step)
            walk->visit(walk, scalar_of(type));
        if (start.kind != SLOT_LOCATION) return;
        walk->slot.number += (walk->slot.component + 3) / 4;
        walk->slot.component = start.component;
    }
}

/* Whether the variable is an array with an element for each vertex, all at the same location. */
static bool is_per_vertex(const Machine *m, const Variable *variable) {
    SpvExecutionModel stage = m->trace->stage;
    if (!is_array(variable->type) || decoration(m, variable->id, NONE, SpvDecorationPatch) != NONE)
        return false;
    if (variable->storage == SpvStorageClassOutput) return variable->space != 0;
    return variable->storage == SpvStorageClassInput &&
           (stage == SpvExecutionModelTessellationControl ||
            stage == SpvExecutionModelTessellationEvaluation || stage == SpvExecutionModelGeometry ||
            decoration(m, variable->id, NONE, SpvDecorationPerVertexKHR) != NONE);
}

static void walk_variable(Walk *walk) {
    const Variable *variable = walk->variable;
    bool is_arrayed = is_per_vertex(walk->m, variable);
    bool has_location =
        variable->storage == SpvStorageClassInput || variable->storage == SpvStorageClassOutput;
    for (uint32_t vertex = 0; vertex < (is_arrayed ? variable->type->length : 1); vertex++) {
        walk->slot = (Slot){has_location ? SLOT_LOCATION : SLOT_PAYLOAD, has_location ? 0 : variable->storage,
                            0, vertex};
        if (has_location) take_decorations(walk, variable->id, NONE);
        walk_type(walk, is_arrayed ? variable->type->element : variable->type);
    }
}

/* ---- Inputs ---- */

bool is_input(SpvStorageClass storage) {
    return storage == SpvStorageClassInput || storage == SpvStorageClassIncomingRayPayloadKHR ||
           storage == SpvStorageClassIncomingCallableDataKHR || storage == SpvStorageClassHitAttributeKHR ||
           storage == SpvStorageClassTaskPayloadWorkgroupEXT;
}

/* The value of a built-in that an optimizer may know something about, or NAN. */
static double built_in_value(const Machine *m, Slot slot, uint32_t lane) {
    const uint32_t *size = m->workgroup_size;
    uint32_t i = slot.component, own = lane % SUBGROUP, all = (1u << SUBGROUP) - 1, value;
    switch (slot.number) {
    case SpvBuiltInLocalInvocationId:
    case SpvBuiltInGlobalInvocationId:
        value = i == 0 ? lane % size[0] : i == 1 ? lane / size[0] % size[1] : lane / size[0] / size[1];
        break;
    case SpvBuiltInInvocationId: value = m->trace->stage == SpvExecutionModelGeometry ? 0 : lane; break;
    case SpvBuiltInLocalInvocationIndex:
    case SpvBuiltInVertexIndex:
    case SpvBuiltInVertexId: value = lane; break;
    case SpvBuiltInLaunchIdKHR: value = i == 0 ? lane : 0; break;
    case SpvBuiltInLaunchSizeKHR: value = i == 0 ? SUBGROUP : 1; break;
    case SpvBuiltInWorkgroupId:
    case SpvBuiltInViewIndex:
    case SpvBuiltInDrawIndex:
    case SpvBuiltInDeviceIndex:
    case SpvBuiltInBaseVertex:
    case SpvBuiltInBaseInstance: value = 0; break;
    case SpvBuiltInNumWorkgroups: value = 1; break;
    case SpvBuiltInWorkgroupSize: value = size[i]; break;
    case SpvBuiltInSubgroupSize: value = SUBGROUP; break;
    case SpvBuiltInSubgroupLocalInvocationId: value = own; break;
    case SpvBuiltInSubgroupId: value = lane / SUBGROUP; break;
    case SpvBuiltInNumSubgroups: value = (m->trace->lane_count + SUBGROUP - 1) / SUBGROUP; break;
    case SpvBuiltInSubgroupEqMask: value = i ? 0 : 1u << own; break;
    case SpvBuiltInSubgroupLtMask: value = i ? 0 : (1u << own) - 1; break;
    case SpvBuiltInSubgroupLeMask: value = i ? 0 : (2u << own) - 1; break;
    case SpvBuiltInSubgroupGeMask: value = i ? 0 : all >> own << own; break;
    case SpvBuiltInSubgroupGtMask: value = i ? 0 : all >> (own + 1) << (own + 1); break;
    case SpvBuiltInPatchVertices: value = 3; break;
    case SpvBuiltInHelperInvocation: value = 0; break;
    case SpvBuiltInInstanceIndex:
    case SpvBuiltInPrimitiveId:
    case SpvBuiltInSampleId:
    case SpvBuiltInLayer: value = lane / QUAD; break;
    case SpvBuiltInFragCoord:
        value = i == 0 ? lane / QUAD * 2 + lane % 2 : i == 1 ? lane / 2 % 2 : 0;
        return value + 0.5;
    case SpvBuiltInTessCoord: return (double)(i == 0 ? lane : i == 1 ? 1 : 7 - lane) / 8;
    default: return NAN;
    }
    return value;
}

static void choose_input(Walk *walk, const Type *scalar) {
    Machine *m = walk->m;
    Cell *cell = &walk->cells[walk->cell];
    double value = walk->slot.kind == SLOT_BUILT_IN ? built_in_value(m, walk->slot, walk->lane) : NAN;
    /* The invocations of a patch or of a mesh workgroup see the same inputs. */
    bool is_shared = m->trace->stage == SpvExecutionModelTessellationControl || m->workgroup_size[0];
    if (isnan(value))
        *cell = seeded_value(m, scalar, hash(slot_address(walk->slot), is_shared ? 0 : walk->lane));
    else
        *cell = integer_cell(scalar->is_float ? encode_float(value, scalar->width) : (uint64_t)value, 0);
}

void fill_input(Machine *m, const Variable *variable, uint32_t lane, Cell *cells) {
    walk_variable(&(Walk){.m = m, .variable = variable, .lane = lane, .cells = cells, .visit = choose_input});
}

/* ---- Outputs ---- */

static void publish_scalar(Walk *walk, const Type *scalar) {
    Machine *m = walk->m;
    Cell cell = walk->cells ? walk->cells[walk->cell]
                            : peek_scalar(m, (Place){walk->variable->space, (uint64_t)walk->cell * CELL_SIZE},
                                          scalar);
    if (!(cell.flags & UNDEFINED))
        write_scalar(m, NONE, (Place){output_space(m, walk->lane), slot_address(walk->slot)}, scalar, cell);
}

/* The caller gets it back, whether it is written or not. Where a front end lists several, only a use tells
 * which. */
static bool is_handed_back(const Machine *m, const Variable *variable) {
    if (variable->storage != SpvStorageClassIncomingRayPayloadKHR &&
        variable->storage != SpvStorageClassIncomingCallableDataKHR)
        return false;
    for (uint32_t i = 0; i < m->global_count; i++) {
        const Variable *other = m->globals[i];
        if (other->storage == variable->storage && m->ids[other->id].is_listed != (other == variable))
            return false;
    }
    return true;
}

static void publish_outputs(Machine *m, uint32_t lane) {
    for (uint32_t i = 0; i < m->global_count; i++) {
        Variable *variable = m->globals[i];
        bool is_payload = variable->storage != SpvStorageClassInput && is_input(variable->storage);
        if (variable->storage != SpvStorageClassOutput && !is_payload) continue;
        /* Another entry point's variables are never touched. What is shared is published once. */
        bool has_value = is_payload ? is_handed_back(m, variable) : variable->initializer != 0;
        if (variable->space ? lane != 0 : !variable->cells && !has_value) continue;
        Cell *cells = variable->space ? NULL : own_cells(m, variable, lane);
        walk_variable(
            &(Walk){.m = m, .variable = variable, .lane = lane, .cells = cells, .visit = publish_scalar});
    }
}

/* Records that the instruction ran, with those of its operands that are numbers. */
static void publish_event(Machine *m, const Instruction *inst, uint32_t lane) {
    static const Type WORD = {.kind = SpvOpTypeInt, .cells = 1, .width = 32};
    Slot slot = {.kind = SLOT_EVENT, .number = inst->opcode};
    write_scalar(m, NONE, (Place){output_space(m, lane), slot_address(slot)}, &WORD, integer_cell(1, 0));
    for (uint32_t i = 0; i < inst->count; i++) {
        const Type *type = operand_type(m, inst, i);
        for (uint32_t k = 0; type->kind != SpvOpTypePointer && k < type->cells; k++) {
            slot.component++;
            write_scalar(m, NONE, (Place){output_space(m, lane), slot_address(slot)}, scalar_of(type),
                         operand(m, inst, i, lane)[k]);
        }
    }
}

static void emit_vertex(Machine *m, const Instruction *inst, uint32_t lane) {
    publish_outputs(m, lane);
    publish_event(m, inst, lane);
    m->trace->invocations[lane].emitted++;
    for (uint32_t i = 0; i < m->global_count; i++) {
        Variable *variable = m->globals[i];
        if (variable->storage == SpvStorageClassOutput)
            fill_cells(own_cells(m, variable, lane), UNDEFINED_CELL, variable->type->cells);
    }
}

void end_invocation(Machine *m, const Instruction *terminator, uint32_t lane) {
    Invocation *invocation = &m->trace->invocations[lane];
    invocation->is_dead = true;
    if (terminator->opcode == SpvOpKill || terminator->opcode == SpvOpTerminateInvocation)
        invocation->is_helper = true;
    else
        publish_event(m, terminator, lane);
}

void finish_stage(Machine *m) {
    if (m->trace->stage == SpvExecutionModelGeometry) return;
    for (uint32_t lane = 0; lane < m->trace->lane_count; lane++)
        if (!m->trace->invocations[lane].is_helper) publish_outputs(m, lane);
}

bool execute_stage(Machine *m, const Instruction *inst, const Lanes *lanes) {
    FOR_EACH (lane, lanes) {
        switch (inst->opcode) {
        case SpvOpEmitVertex:
        case SpvOpEmitStreamVertex: emit_vertex(m, inst, lane); break;
        case SpvOpEndPrimitive:
        case SpvOpEndStreamPrimitive:
        case SpvOpSetMeshOutputsEXT: publish_event(m, inst, lane); break;
        case SpvOpDemoteToHelperInvocation: m->trace->invocations[lane].is_helper = true; break;
        case SpvOpIsHelperInvocationEXT:
            *result_of(m, inst, lane) = integer_cell(m->trace->invocations[lane].is_helper, 0);
            break;
        case SpvOpReadClockKHR:
            fill_cells(result_of(m, inst, lane), integer_cell(m->steps, VAGUE), inst->type->cells);
            break;
        default: return false;
        }
    }
    return true;
}
