/* Products of vectors and matrices, and the geometric functions of GLSL.std.450. */
#include <spirv/unified1/GLSL.std.450.h>

#include "real.h"

enum { SIDE = 4 };

/* A vector is a matrix of one column. */
typedef struct {
    uint32_t columns, rows;
    Real at[SIDE][SIDE];
} Matrix;

static Matrix argument(Machine *m, const Instruction *inst, uint32_t index, uint32_t lane) {
    index += first_argument(inst);
    const Type *type = operand_type(m, inst, index);
    Matrix matrix = {.columns = type->kind == SpvOpTypeMatrix ? type->length : 1};
    matrix.rows = type->cells / matrix.columns;
    if (matrix.rows > SIDE || matrix.columns > SIDE) stop(m, FAULT_UNSUPPORTED, "has a long vector");
    const Cell *cells = operand(m, inst, index, lane);
    for (uint32_t i = 0; i < type->cells; i++)
        matrix.at[i / matrix.rows][i % matrix.rows] = to_real(cells[i], type->width);
    return matrix;
}

static Matrix scalar(Real value) { return (Matrix){1, 1, {{value}}}; }

static Matrix transpose(const Matrix *a) {
    Matrix result = {.columns = a->rows, .rows = a->columns};
    for (uint32_t column = 0; column < a->columns; column++)
        for (uint32_t row = 0; row < a->rows; row++) result.at[row][column] = a->at[column][row];
    return result;
}

/* The transpose of `a`, times `b`. */
static Matrix column_products(Format format, const Matrix *a, const Matrix *b) {
    Matrix result = {.columns = b->columns, .rows = a->columns};
    for (uint32_t column = 0; column < result.columns; column++)
        for (uint32_t row = 0; row < result.rows; row++)
            result.at[column][row] = real_dot(format, a->at[row], b->at[column], b->rows);
    return result;
}

static Real dot(Format format, const Matrix *a, const Matrix *b) {
    return real_dot(format, a->at[0], b->at[0], a->rows);
}

static Real negate(Real x) {
    x.value = -x.value;
    return x;
}

/* s * a + t * b */
static Matrix combine(Format format, Real s, const Matrix *a, Real t, const Matrix *b) {
    Matrix result = *a;
    for (uint32_t i = 0; i < a->rows; i++)
        result.at[0][i] = real_dot(format, (Real[]){s, t}, (Real[]){a->at[0][i], b->at[0][i]}, 2);
    return result;
}

static Matrix scale(Format format, Real s, const Matrix *a) { return combine(format, s, a, exactly(0), a); }

static Real length(Format format, const Matrix *a) {
    return real_unary(format, GLSL + GLSLstd450Sqrt, dot(format, a, a));
}

static Matrix cross(Format format, const Real *a, const Real *b) {
    Matrix result = {.columns = 1, .rows = 3};
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t j = (i + 1) % 3, k = (i + 2) % 3;
        result.at[0][i] = real_dot(format, (Real[]){a[j], negate(a[k])}, (Real[]){b[k], b[j]}, 2);
    }
    return result;
}

static Real determinant(Format format, const Matrix *a);

static Real cofactor(Format format, const Matrix *a, uint32_t column, uint32_t row) {
    Matrix minor = {.columns = a->columns - 1, .rows = a->rows - 1};
    for (uint32_t i = 0; i < minor.columns; i++)
        for (uint32_t j = 0; j < minor.rows; j++) minor.at[i][j] = a->at[i + (i >= column)][j + (j >= row)];
    Real value = determinant(format, &minor);
    return (column + row) % 2 ? negate(value) : value;
}

static Real determinant(Format format, const Matrix *a) {
    if (a->rows == 1) return a->at[0][0];
    Real cofactors[SIDE];
    for (uint32_t row = 0; row < a->rows; row++) cofactors[row] = cofactor(format, a, 0, row);
    return real_dot(format, a->at[0], cofactors, a->rows);
}

static Matrix inverse(Format format, const Matrix *a) {
    Matrix result = *a;
    Real divisor = determinant(format, a);
    for (uint32_t column = 0; column < a->columns; column++)
        for (uint32_t row = 0; row < a->rows; row++)
            result.at[row][column] =
                real_binary(format, SpvOpFDiv, cofactor(format, a, column, row), divisor);
    return result;
}

/* The factor, which is vague if rounding decides the sign of `test`. */
static Real decided_by(Format format, Real test, double factor) {
    bool is_vague = is_too_close(format, test, exactly(0));
    return (Real){.value = factor, .flags = (uint8_t)((test.flags & UNKNOWN) | (is_vague ? VAGUE : 0))};
}

static Matrix refract(Format format, const Matrix *incident, const Matrix *normal, Real eta) {
    Real one = exactly(1), cosine = dot(format, normal, incident);
    Real sine_squared = real_dot(format, (Real[]){one, negate(cosine)}, (Real[]){one, cosine}, 2);
    Real k = real_dot(format, (Real[]){one, negate(real_binary(format, SpvOpFMul, eta, eta))},
                      (Real[]){one, sine_squared}, 2);
    if (k.value < 0) return scale(format, decided_by(format, k, 0), incident);
    Real along = real_dot(format, (Real[]){eta, one},
                          (Real[]){cosine, real_unary(format, GLSL + GLSLstd450Sqrt, k)}, 2);
    return combine(format, eta, incident, negate(along), normal);
}

static Matrix compute(Format format, uint32_t operation, const Matrix *a, const Matrix *b, const Matrix *c) {
    Matrix left, right;
    switch (operation) {
    case SpvOpDot:
    case SpvOpVectorTimesMatrix: return column_products(format, a, b);
    case SpvOpMatrixTimesVector:
    case SpvOpMatrixTimesMatrix: left = transpose(a); return column_products(format, &left, b);
    case SpvOpOuterProduct:
        left = transpose(a), right = transpose(b);
        return column_products(format, &left, &right);
    case GLSL + GLSLstd450Determinant: return scalar(determinant(format, a));
    case GLSL + GLSLstd450MatrixInverse: return inverse(format, a);
    case GLSL + GLSLstd450Length: return scalar(length(format, a));
    case GLSL + GLSLstd450Distance:
        left = *a;
        for (uint32_t i = 0; i < a->rows; i++)
            left.at[0][i] = real_binary(format, SpvOpFSub, a->at[0][i], b->at[0][i]);
        return scalar(length(format, &left));
    case GLSL + GLSLstd450Cross: return cross(format, a->at[0], b->at[0]);
    case GLSL + GLSLstd450Normalize:
        return scale(format, real_binary(format, SpvOpFDiv, exactly(1), length(format, a)), a);
    case GLSL + GLSLstd450FaceForward: {
        Real side = dot(format, c, b);
        return scale(format, decided_by(format, side, side.value < 0 ? 1 : -1), a);
    }
    case GLSL + GLSLstd450Reflect:
        return combine(format, exactly(1), a, real_binary(format, SpvOpFMul, exactly(-2), dot(format, b, a)),
                       b);
    default: return refract(format, a, b, c->at[0][0]);
    }
}

static bool is_geometry(uint32_t operation) {
    return (operation >= SpvOpVectorTimesMatrix && operation <= SpvOpDot) ||
           (operation >= GLSL + GLSLstd450Length && operation <= GLSL + GLSLstd450Refract) ||
           operation == GLSL + GLSLstd450Determinant || operation == GLSL + GLSLstd450MatrixInverse;
}

bool execute_geometry(Machine *m, const Instruction *inst, const Lanes *lanes) {
    uint32_t operation = operation_of(m, inst);
    if (!is_geometry(operation)) return false;
    Format format = format_of(m, inst->type);
    format.may_be_half = !m->original && m->ids[inst->result].is_relaxed;
    Matrix arguments[3] = {0};
    FOR_EACH (lane, lanes) {
        for (uint32_t i = 0; i < inst->count - first_argument(inst); i++)
            arguments[i] = argument(m, inst, i, lane);
        Matrix result = compute(format, operation, &arguments[0], &arguments[1], &arguments[2]);
        Cell *cells = result_of(m, inst, lane);
        for (uint32_t i = 0; i < inst->type->cells; i++)
            cells[i] = from_real(result.at[i / result.rows][i % result.rows], format.width);
    }
    return true;
}
