/* RelaxedPrecision. A device may compute such a float in 16 bits. So the original's operands and results get
 * the error of that, and the optimized module's results really are rounded, which shows where the decoration
 * has spread to a precise value. Integers keep their 32 bits. */
#include <math.h>

#include "real.h"

enum { MOST_OPERANDS = 8, MOST_COMPONENTS = 16 };

static bool is_single(const Type *type) {
    return type && type->is_float && type->width == 32 && type->cells <= MOST_COMPONENTS;
}

static Cell loosened(Cell cell) {
    Real x = to_real(cell, 32);
    double magnitude = fabs(x.value) + x.error;
    x.error += magnitude * 0x1p-9 + 0x1p-14;
    if (!(magnitude < 0x1p14)) x.flags |= VAGUE;
    return from_real(x, 32);
}

static Cell rounded(Cell cell) {
    cell.bits = encode_float(round_to_width(decode_float(cell.bits, 32), 16), 32);
    return cell;
}

void relax_result(Machine *m, const Instruction *inst, uint32_t lane) {
    if (!m->ids[inst->result].is_relaxed || !is_single(inst->type)) return;
    Cell *cells = result_of(m, inst, lane);
    for (uint32_t i = 0; i < inst->type->cells; i++) cells[i] = (m->original ? rounded : loosened)(cells[i]);
}

/* Loosens the operands from `index` on for as long as the instruction runs. A literal that looks like the id
 * of a float does no harm. */
static void run_on_loose_operands(Machine *m, Instruction *inst, const Lanes *lanes, uint32_t index) {
    if (index == inst->count || index == MOST_OPERANDS) {
        run_instruction(m, inst, lanes);
        return;
    }
    uint32_t id = inst->operands[index];
    Id *value = id < m->bound && id != inst->result ? &m->ids[id] : NULL;
    if (!value || !value->cells || !is_single(value->type)) {
        run_on_loose_operands(m, inst, lanes, index + 1);
        return;
    }
    size_t count = (size_t)value->type->cells + (size_t)value->stride * (m->trace->lane_count - 1);
    if (!value->spare_cells) value->spare_cells = allocate(m, &m->arena, count * sizeof(Cell));
    Cell *exact = value->cells;
    for (size_t i = 0; i < count; i++) value->spare_cells[i] = loosened(exact[i]);
    value->cells = value->spare_cells;
    run_on_loose_operands(m, inst, lanes, index + 1);
    value->cells = exact;
}

void run_relaxed(Machine *m, Instruction *inst, const Lanes *lanes) {
    if (m->original || inst->opcode == SpvOpFunctionCall)
        run_instruction(m, inst, lanes);
    else
        run_on_loose_operands(m, inst, lanes, 0);
    FOR_EACH (lane, lanes) relax_result(m, inst, lane);
}

void relax_load(Machine *m, const Instruction *inst, const Lanes *lanes) {
    if (m->original || !is_single(inst->type)) return;
    FOR_EACH (lane, lanes) {
        if (!m->ids[operand(m, inst, 0, lane)->variable].is_relaxed) continue;
        Cell *cells = result_of(m, inst, lane);
        for (uint32_t i = 0; i < inst->type->cells; i++) cells[i] = loosened(cells[i]);
    }
}
