/* Finds the transpositions that front ends spell out to change a matrix's layout, and folds them into
 * products.
 *
 *     v * mat2(a.x, b.x, a.y, b.y)    ->    v * transpose(mat2(a, b))    ->    mat2(a, b) * v
 */
#include "analysis/module/float_mode.h"
#include "ir/core/shape_rules.h"
#include "reduce/shapes.h"

enum { MAX_COLUMNS = 4 };

InstId find_transposition(Reduction *reduction, InstId id) {
    Module *module = reduction->module;
    const Type *column_type = type_at(module, type_of(module, id)->element);
    uint32_t columns = constituent_count(module, id), rows = column_type->lanes;
    if (!is_plain_vector(column_type) || rows > MAX_COLUMNS) return NO_INST;
    InstId sources[MAX_COLUMNS] = {NO_INST};
    FOR_EACH_OPERAND (column, module, inst_at(module, id)) {
        if (!is_regrouping(opcode_of(module, column))) return NO_INST;
        for (uint32_t row = 0; row < rows; row++) {
            Lane lane = trace_lane(module, column, row);
            if (!column_position) sources[row] = lane.vector;
            if (lane.vector != sources[row] || lane.index != column_position ||
                type_of(module, lane.vector)->lanes != columns)
                return NO_INST;
        }
    }
    TypeId type = matrix_type(module, type_id_of(module, sources[0]), rows);
    return build_unary(&reduction->builder, OpTranspose, type_id_of(module, id),
                       build_construct(&reduction->builder, type, sources, rows));
}

/* What a value is the transposition of, or NO_INST. */
static InstId transposed(const Module *module, InstId value) {
    return opcode_of(module, value) == OpTranspose ? sole_operand(module, value) : NO_INST;
}

InstId absorb_transposition(Reduction *reduction, InstId id) {
    Module *module = reduction->module;
    Builder *builder = &reduction->builder;
    Opcode opcode = opcode_of(module, id);
    TypeId type = type_id_of(module, id);
    InstId left = transposed(module, left_operand(module, id));
    if (opcode == OpTranspose) return type_id_of(module, left) == type ? left : NO_INST;
    InstId right = transposed(module, right_operand(module, id));
    /* Each is the same sum of products, but a driver may add them up in another order. */
    if ((!left && !right) || !has_float_freedoms(module, id, MAY_APPROXIMATE)) return NO_INST;
    if (opcode == OpVectorTimesMatrix)
        return build_binary(builder, OpMatrixTimesVector, type, right, left_operand(module, id));
    if (opcode == OpMatrixTimesVector)
        return build_binary(builder, OpVectorTimesMatrix, type, right_operand(module, id), left);
    if (!left || !right) return NO_INST;
    return build_unary(builder, OpTranspose, type,
                       BUILD_OPERATION(builder, OpMatrixTimesMatrix, right, left));
}
