/* Variables, access chains, loads and stores. A bad index marks the pointer, and only an access faults. */
#include "machine.h"

static uint32_t offset_of(Cell pointer) { return (uint32_t)pointer.bits; }
static uint32_t element_of(Cell pointer) { return (uint32_t)(pointer.bits >> 32); }
static Variable *variable_of(const Machine *m, Cell pointer) {
    return pointer.variable ? m->ids[pointer.variable].variable : NULL;
}

/* ---- Variables ---- */

static const Type *without_arrays(const Type *type) {
    while (is_array(type)) type = type->element;
    return type;
}

static bool shares_outputs(SpvExecutionModel stage) {
    return stage == SpvExecutionModelTessellationControl || stage == SpvExecutionModelMeshEXT ||
           stage == SpvExecutionModelMeshNV || stage == SpvExecutionModelTaskNV;
}

static void choose_space(const Machine *m, Variable *variable) {
    uint32_t descriptor = descriptor_number(decoration(m, variable->id, NONE, SpvDecorationDescriptorSet),
                                            decoration(m, variable->id, NONE, SpvDecorationBinding));
    switch (variable->storage) {
    case SpvStorageClassUniform:
    case SpvStorageClassStorageBuffer:
    case SpvStorageClassAtomicCounter:
        variable->space = make_space(SPACE_BUFFER, descriptor);
        variable->has_layout = variable->is_descriptor = true;
        break;
    case SpvStorageClassUniformConstant:
        variable->space = make_space(SPACE_IMAGE, descriptor);
        variable->is_descriptor = true;
        break;
    case SpvStorageClassPushConstant:
    case SpvStorageClassShaderRecordBufferKHR:
        variable->space = make_space(SPACE_PUSH, variable->storage);
        variable->has_layout = true;
        break;
    case SpvStorageClassWorkgroup:
        variable->has_layout = variable->type->is_block; /* All such blocks alias. */
        variable->space = make_space(SPACE_WORKGROUP, variable->has_layout ? 0 : variable->id);
        break;
    case SpvStorageClassOutput:
        if (shares_outputs(m->trace->stage)) variable->space = make_space(SPACE_WORKGROUP, variable->id);
        break;
    case SpvStorageClassTaskPayloadWorkgroupEXT:
        variable->space =
            m->trace->stage == SpvExecutionModelTaskEXT ? make_space(SPACE_WORKGROUP, variable->id) : 0;
        break;
    default: break;
    }
}

void declare_variable(Machine *m, const Instruction *inst) {
    Variable *variable = allocate(m, &m->arena, sizeof *variable);
    uint32_t is_untyped = inst->opcode == SpvOpUntypedVariableKHR;
    if (is_untyped && inst->count == 1) stop(m, FAULT_UNSUPPORTED, "has a variable of no type");
    *variable = (Variable){.id = inst->result,
                           .initializer = inst->count > 1 + is_untyped ? inst->operands[1 + is_untyped] : 0,
                           .type = is_untyped ? operand_type(m, inst, 1) : inst->type->element,
                           .storage = (SpvStorageClass)inst->operands[0]};
    choose_space(m, variable);
    Id *id = &m->ids[inst->result];
    id->variable = variable;
    id->cells = allocate(m, &m->arena, sizeof(Cell));
    id->cells->variable = inst->result;
    if (variable->storage != SpvStorageClassFunction) m->globals[m->global_count++] = variable;
}

static void initialize(Machine *m, const Variable *variable, uint32_t lane, Cell *cells) {
    if (variable->initializer)
        copy_cells(cells, value_of(m, variable->initializer, lane), variable->type->cells);
    else if (is_input(variable->storage))
        fill_input(m, variable, lane, cells);
    else
        fill_cells(cells, UNDEFINED_CELL, variable->type->cells);
}

Cell *own_cells(Machine *m, Variable *variable, uint32_t lane) {
    size_t size = variable->type->cells;
    if (!variable->cells) {
        variable->cells = allocate(m, &m->arena, m->trace->lane_count * size * sizeof(Cell));
        for (uint32_t each = 0; variable->storage != SpvStorageClassFunction && each < m->trace->lane_count;
             each++)
            initialize(m, variable, each, variable->cells + each * size);
    }
    return variable->cells + lane * size;
}

void initialize_shared_variables(Machine *m) {
    for (uint32_t i = 0; i < m->global_count; i++) {
        const Variable *variable = m->globals[i];
        if (variable->initializer && space_kind(variable->space) == SPACE_WORKGROUP)
            store(m, NONE, *value_of(m, variable->id, 0), variable->type,
                  value_of(m, variable->initializer, 0));
    }
}

/* ---- Access chains ---- */

static bool has_layout(const Variable *variable) { return !variable || variable->has_layout; }

/* How far it is from one element of an array, matrix or vector to the next. */
static uint64_t element_stride(const Type *type, Cell pointer, bool in_bytes) {
    if (!in_bytes) return type->element->cells;
    if (is_array(type)) return type->array_stride;
    bool is_row_major = pointer.flags & ROW_MAJOR;
    return (type->kind == SpvOpTypeMatrix) != is_row_major ? pointer.matrix_stride
                                                           : scalar_size(scalar_of(type));
}

static Cell advance(Cell pointer, uint64_t distance) {
    uint64_t moved = (pointer.variable ? offset_of(pointer) : pointer.bits) + distance;
    if (pointer.variable && moved > UINT32_MAX)
        pointer.flags |= OUT_OF_BOUNDS;
    else
        pointer.bits += distance;
    return pointer;
}

static Cell member_pointer(Cell pointer, const Member *member, bool in_bytes) {
    pointer.matrix_stride = member->matrix_stride;
    pointer.flags = (uint8_t)((pointer.flags & ~ROW_MAJOR) | (member->is_row_major ? ROW_MAJOR : 0));
    return advance(pointer, in_bytes ? member->offset : member->first_cell);
}

static Cell element_pointer(const Variable *variable, Cell pointer, const Type *type, uint64_t index) {
    bool is_endless = !variable && type->kind == SpvOpTypeRuntimeArray;
    if (index >= type->length && !is_endless) {
        pointer.flags |= OUT_OF_BOUNDS;
        return pointer;
    }
    if (variable && is_array(type)) {
        uint64_t element = (uint64_t)element_of(pointer) * type->length + index;
        bool picks_descriptor =
            variable->is_descriptor && (!variable->has_layout || without_arrays(type)->is_block);
        /* A pointer into push constants keeps its array indexes there too, to see whether they diverge. */
        if (picks_descriptor || variable->storage == SpvStorageClassPushConstant)
            pointer.bits = element << 32 | offset_of(pointer);
        if (picks_descriptor) return pointer;
    }
    return advance(pointer, index * element_stride(type, pointer, has_layout(variable)));
}

/* An untyped chain names the type of its pointee first. A typed one has its base there. */
static Cell access_chain(Machine *m, const Instruction *inst, uint32_t lane, uint32_t base_at, bool steps) {
    Cell pointer = *operand(m, inst, base_at, lane);
    const Variable *variable = variable_of(m, pointer);
    const Type *base = operand_type(m, inst, base_at),
               *type = base_at ? operand_type(m, inst, 0) : base->element;
    for (uint32_t i = base_at + 1; i < inst->count; i++) {
        const Cell *cell = operand(m, inst, i, lane);
        uint64_t index = (uint64_t)sign_extend(cell->bits, operand_type(m, inst, i)->width);
        pointer.flags |= cell->flags & UNKNOWN;
        if (i == base_at + 1 && steps) {
            if (variable && variable->is_descriptor && type->is_block)
                pointer.bits += index << 32;
            else
                pointer = advance(pointer, index * (has_layout(variable) ? base->array_stride : type->cells));
        } else if (type->kind == SpvOpTypeStruct) {
            pointer = member_pointer(pointer, &type->members[index], has_layout(variable));
            type = type->members[index].type;
        } else {
            pointer = element_pointer(variable, pointer, type, index);
            type = type->element;
        }
    }
    return pointer;
}

/* ---- Accesses ---- */

static void check_pointer(Machine *m, Cell pointer) {
    if (pointer.flags & UNDEFINED) stop(m, FAULT_UNDEFINED_ADDRESS, "follows an undefined index or pointer");
    if (pointer.flags & VAGUE) doubt(m, "has an index that depends on rounding");
    if (pointer.flags & OUT_OF_BOUNDS) stop(m, FAULT_OUT_OF_BOUNDS, "has an index out of bounds");
}

static Place place_of(const Variable *variable, Cell pointer) {
    if (!variable) return (Place){make_space(SPACE_ADDRESSES, 0), pointer.bits};
    return (Place){variable->space + (variable->is_descriptor ? element_of(pointer) : 0),
                   (uint64_t)offset_of(pointer) * (variable->has_layout ? 1 : CELL_SIZE)};
}

/* What the invocations of a subgroup must agree on when they use this pointer or handle, or 0. */
static uint64_t uniform_part(const Machine *m, const Type *type, Cell cell) {
    if (type->kind != SpvOpTypePointer) return cell.bits;
    const Variable *variable = variable_of(m, cell);
    return variable && variable->space ? element_of(cell) : 0;
}

void check_uniform(Machine *m, uint32_t id, const Lanes *lanes) {
    const Type *type = m->ids[id].type;
    bool is_push_constant = type->storage == SpvStorageClassPushConstant;
    if (type->storage == SpvStorageClassFunction || (m->ids[id].is_non_uniform && !is_push_constant)) return;
    for (uint32_t i = 1; i < lanes->count; i++) {
        uint32_t a = lanes->items[i - 1], b = lanes->items[i];
        Cell first = *value_of(m, id, a), second = *value_of(m, id, b);
        if (a / SUBGROUP != b / SUBGROUP || (first.flags | second.flags) & (UNDEFINED | OUT_OF_BOUNDS) ||
            first.variable != second.variable ||
            uniform_part(m, type, first) == uniform_part(m, type, second))
            continue;
        if (is_push_constant)
            stop(m, FAULT_DIVERGENT_PUSH_CONSTANT,
                 "indexes push constants differently in invocations %u and %u", a, b);
        stop(m, FAULT_DIVERGENT_DESCRIPTOR,
             "uses different descriptors in invocations %u and %u, and %%%u is not NonUniform", a, b, id);
    }
}

typedef struct {
    Machine *m;
    const Variable *variable;
    uint32_t lane;
    Cell *loaded;       /* Where the next scalar goes... */
    const Cell *stored; /* ...or comes from. */
} Transfer;

static void transfer(Transfer *t, Cell pointer, const Type *type) {
    const Variable *variable = t->variable;
    if (type->kind == SpvOpTypeStruct) {
        for (uint32_t i = 0; i < type->length; i++)
            transfer(t, member_pointer(pointer, &type->members[i], has_layout(variable)),
                     type->members[i].type);
    } else if (type->length) {
        for (uint32_t i = 0; i < type->length; i++)
            transfer(t, element_pointer(variable, pointer, type, i), type->element);
    } else if (t->stored) {
        write_scalar(t->m, t->lane, place_of(variable, pointer), type, *t->stored++);
    } else if (variable && variable->storage == SpvStorageClassUniformConstant &&
               type->kind > SpvOpTypeFloat) {
        *t->loaded++ = integer_cell((uint32_t)place_of(variable, pointer).space, 0);
    } else {
        *t->loaded++ = read_scalar(t->m, t->lane, place_of(variable, pointer), type);
    }
}

static Cell *own_part(Machine *m, Variable *variable, uint32_t lane, Cell pointer, const Type *type) {
    if ((uint64_t)offset_of(pointer) + type->cells > variable->type->cells)
        stop(m, FAULT_OUT_OF_BOUNDS, "has a pointer past the end of its variable");
    return own_cells(m, variable, lane) + offset_of(pointer);
}

void load(Machine *m, uint32_t lane, Cell pointer, const Type *type, Cell *cells) {
    Variable *variable = variable_of(m, pointer);
    check_pointer(m, pointer);
    if (variable && !variable->space)
        copy_cells(cells, own_part(m, variable, lane, pointer, type), type->cells);
    else
        transfer(&(Transfer){m, variable, lane, .loaded = cells}, pointer, type);
}

void store(Machine *m, uint32_t lane, Cell pointer, const Type *type, const Cell *cells) {
    Variable *variable = variable_of(m, pointer);
    check_pointer(m, pointer);
    if (variable && !variable->space)
        copy_cells(own_part(m, variable, lane, pointer, type), cells, type->cells);
    else
        transfer(&(Transfer){m, variable, lane, .stored = cells}, pointer, type);
}

static const Type *stored_type(const Machine *m, const Instruction *store) {
    const Type *pointee = operand_type(m, store, 0)->element;
    return pointee ? pointee : operand_type(m, store, 1);
}

static void copy_memory(Machine *m, const Instruction *inst, const Lanes *lanes) {
    const Type *to = operand_type(m, inst, 0)->element, *from = operand_type(m, inst, 1)->element;
    if (!to || !from) stop(m, FAULT_UNSUPPORTED, "copies through an untyped pointer");
    Cell *cells = allocate(m, &m->arena, from->cells * sizeof(Cell));
    check_uniform(m, inst->operands[0], lanes);
    check_uniform(m, inst->operands[1], lanes);
    FOR_EACH (lane, lanes) {
        load(m, lane, *operand(m, inst, 1, lane), from, cells);
        store(m, lane, *operand(m, inst, 0, lane), to, cells);
    }
}

/* A shader that asks for the length knows the whole array to be bound. */
static Cell array_length(Machine *m, const Instruction *inst, uint32_t lane, uint32_t pointer_at) {
    Cell pointer = *operand(m, inst, pointer_at, lane);
    const Type *block = pointer_at ? operand_type(m, inst, 0) : operand_type(m, inst, 0)->element;
    const Member *array = &block->members[inst->operands[pointer_at + 1]];
    check_pointer(m, pointer);
    use_descriptor(m, place_of(variable_of(m, pointer), pointer).space,
                   array->offset + (uint64_t)array->type->length * array->type->array_stride);
    return integer_cell(array->type->length, 0);
}

static Cell compare_pointers(Machine *m, const Instruction *inst, uint32_t lane) {
    Cell a = *operand(m, inst, 0, lane), b = *operand(m, inst, 1, lane);
    const Type *type = operand_type(m, inst, 0);
    uint64_t bits = (a.variable == b.variable && a.bits == b.bits) == (inst->opcode == SpvOpPtrEqual);
    if (inst->opcode == SpvOpPtrDiff) {
        int64_t stride = has_layout(variable_of(m, a)) ? type->array_stride : type->element->cells;
        bits = low_bits((uint64_t)((int64_t)(a.bits - b.bits) / (stride ? stride : 1)), inst->type->width);
    }
    return integer_cell(bits, a.flags | b.flags);
}

bool execute_pointer(Machine *m, const Instruction *inst, const Lanes *lanes) {
    switch (inst->opcode) {
    case SpvOpVariable: {
        Variable *variable = m->ids[inst->result].variable;
        FOR_EACH (lane, lanes) initialize(m, variable, lane, own_cells(m, variable, lane));
        return true;
    }
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:
        FOR_EACH (lane, lanes) *result_of(m, inst, lane) = access_chain(m, inst, lane, 0, false);
        return true;
    case SpvOpPtrAccessChain:
    case SpvOpInBoundsPtrAccessChain:
        FOR_EACH (lane, lanes) *result_of(m, inst, lane) = access_chain(m, inst, lane, 0, true);
        return true;
    case SpvOpUntypedAccessChainKHR:
    case SpvOpUntypedInBoundsAccessChainKHR:
        FOR_EACH (lane, lanes) *result_of(m, inst, lane) = access_chain(m, inst, lane, 1, false);
        return true;
    case SpvOpUntypedPtrAccessChainKHR:
    case SpvOpUntypedInBoundsPtrAccessChainKHR:
        FOR_EACH (lane, lanes) *result_of(m, inst, lane) = access_chain(m, inst, lane, 1, true);
        return true;
    case SpvOpLoad:
        /* Loading a handle does not access its descriptor yet. */
        if (operand_type(m, inst, 0)->storage != SpvStorageClassUniformConstant)
            check_uniform(m, inst->operands[0], lanes);
        FOR_EACH (lane, lanes)
            load(m, lane, *operand(m, inst, 0, lane), inst->type, result_of(m, inst, lane));
        return true;
    case SpvOpStore:
        check_uniform(m, inst->operands[0], lanes);
        FOR_EACH (lane, lanes)
            store(m, lane, *operand(m, inst, 0, lane), stored_type(m, inst), operand(m, inst, 1, lane));
        return true;
    case SpvOpCopyMemory: copy_memory(m, inst, lanes); return true;
    case SpvOpArrayLength:
    case SpvOpUntypedArrayLengthKHR: {
        uint32_t pointer_at = inst->opcode == SpvOpUntypedArrayLengthKHR;
        check_uniform(m, inst->operands[pointer_at], lanes);
        FOR_EACH (lane, lanes) *result_of(m, inst, lane) = array_length(m, inst, lane, pointer_at);
        return true;
    }
    case SpvOpPtrEqual:
    case SpvOpPtrNotEqual:
    case SpvOpPtrDiff:
        FOR_EACH (lane, lanes) *result_of(m, inst, lane) = compare_pointers(m, inst, lane);
        return true;
    default: return false;
    }
}
