/* Instructions that move cells or bits about without computing. */
#include "real.h"

/* The first cell of the part that literal indexes name. */
static uint32_t part_offset(const Type *type, const uint32_t *indexes, uint32_t count) {
    uint32_t offset = 0;
    for (uint32_t i = 0; i < count; i++) {
        bool is_struct = type->kind == SpvOpTypeStruct;
        uint32_t index = indexes[i] % type->length; /* The validator cannot check a specialized length. */
        offset += is_struct ? type->members[index].first_cell : index * type->element->cells;
        type = is_struct ? type->members[index].type : type->element;
    }
    return offset;
}

/* Repeats the constituents if they do not fill the result, as for a cooperative matrix. */
static void construct(Machine *m, const Instruction *inst, uint32_t lane, Cell *result) {
    for (uint32_t i = 0, filled = 0; filled < inst->type->cells; i = (i + 1) % inst->count) {
        uint32_t cells = operand_type(m, inst, i)->cells;
        copy_cells(result + filled, operand(m, inst, i, lane), cells);
        filled += cells;
    }
}

static void shuffle(Machine *m, const Instruction *inst, uint32_t lane, Cell *result) {
    const Cell *first = operand(m, inst, 0, lane), *second = operand(m, inst, 1, lane);
    uint32_t length = operand_type(m, inst, 0)->cells;
    for (uint32_t i = 2; i < inst->count; i++) {
        uint32_t index = inst->operands[i];
        *result++ = index == NONE ? UNDEFINED_CELL : index < length ? first[index] : second[index - length];
    }
}

static void choose(Machine *m, const Instruction *inst, uint32_t lane, Cell *result) {
    const Cell *conditions = operand(m, inst, 0, lane), *a = operand(m, inst, 1, lane),
               *b = operand(m, inst, 2, lane);
    bool by_component = operand_type(m, inst, 0)->cells > 1;
    for (uint32_t i = 0; i < inst->type->cells; i++) {
        Cell condition = conditions[by_component ? i : 0];
        result[i] = condition.bits ? a[i] : b[i];
        if (!(condition.flags & UNKNOWN)) continue;
        result[i].flags |= (a[i].flags | b[i].flags) & (UNKNOWN | SIGNLESS);
        if (a[i].bits != b[i].bits || a[i].variable != b[i].variable)
            result[i].flags |= condition.flags & UNKNOWN;
    }
}

static void index_dynamically(Machine *m, const Instruction *inst, uint32_t lane, Cell *result) {
    bool inserts = inst->opcode == SpvOpVectorInsertDynamic;
    const Cell *vector = operand(m, inst, 0, lane), index = *operand(m, inst, inserts ? 2 : 1, lane);
    if (index.bits >= operand_type(m, inst, 0)->cells) {
        fill_cells(result, UNDEFINED_CELL, inst->type->cells);
        return;
    }
    copy_cells(result, inserts ? vector : vector + index.bits, inst->type->cells);
    if (inserts) result[index.bits] = *operand(m, inst, 1, lane);
    for (uint32_t i = 0; i < inst->type->cells; i++) result[i].flags |= index.flags & UNKNOWN;
}

void reinterpret(const Type *from, const Cell *cells, const Type *to, Cell *result) {
    if (from->width == to->width && from->is_float == to->is_float) {
        copy_cells(result, cells, to->cells);
        return;
    }
    uint32_t step = from->width < to->width ? from->width : to->width;
    fill_cells(result, (Cell){0}, to->cells);
    for (uint32_t bit = 0; bit < to->cells * to->width; bit += step) {
        Cell source = cells[bit / from->width], *target = &result[bit / to->width];
        if (from->is_float) source = bits_of(source);
        target->bits |= low_bits(source.bits >> bit % from->width, step) << bit % to->width;
        target->flags |= source.flags & UNKNOWN;
    }
}

static bool compute(Machine *m, const Instruction *inst, uint32_t lane) {
    Cell *result = result_of(m, inst, lane);
    uint32_t cells = inst->type->cells;
    switch (inst->opcode) {
    case SpvOpUndef: fill_cells(result, UNDEFINED_CELL, cells); break;
    case SpvOpCopyObject:
    case SpvOpCopyLogical:
    case SpvOpExpectKHR: copy_cells(result, operand(m, inst, 0, lane), cells); break;
    case SpvOpCompositeConstruct:
    case SpvOpCompositeConstructReplicateEXT: construct(m, inst, lane, result); break;
    case SpvOpCompositeExtract:
        copy_cells(result,
                   operand(m, inst, 0, lane) +
                       part_offset(operand_type(m, inst, 0), inst->operands + 1, inst->count - 1),
                   cells);
        break;
    case SpvOpCompositeInsert:
        copy_cells(result, operand(m, inst, 1, lane), cells);
        copy_cells(result + part_offset(inst->type, inst->operands + 2, inst->count - 2),
                   operand(m, inst, 0, lane), operand_type(m, inst, 0)->cells);
        break;
    case SpvOpVectorShuffle: shuffle(m, inst, lane, result); break;
    case SpvOpSelect: choose(m, inst, lane, result); break;
    case SpvOpVectorExtractDynamic:
    case SpvOpVectorInsertDynamic: index_dynamically(m, inst, lane, result); break;
    case SpvOpBitcast:
        reinterpret(operand_type(m, inst, 0), operand(m, inst, 0, lane), inst->type, result);
        break;
    case SpvOpTranspose:
        for (uint32_t i = 0, rows = inst->type->element->length; i < cells; i++)
            result[i] = operand(m, inst, 0, lane)[i % rows * inst->type->length + i / rows];
        break;
    default: return false;
    }
    return true;
}

bool execute_composite(Machine *m, const Instruction *inst, const Lanes *lanes) {
    if (!inst->type) return false;
    FOR_EACH (lane, lanes)
        if (!compute(m, inst, lane)) return false;
    return true;
}
