/* The evaluator's operations that mix lanes: geometry, matrices, packing and bitcasts. */
#include "analysis/constant/evaluation.h"

#include <math.h>

/* A vector is one column. */
typedef struct Matrix {
    uint32_t rows, columns;
    double cells[MAX_LANES]; /* by columns */
} Matrix;

static Matrix operand_matrix(Evaluation *evaluation, uint32_t position) {
    const Type *type = operand_type(evaluation, position);
    Matrix matrix = {.rows = type->lanes, .columns = 1};
    if (type->kind == TYPE_MATRIX)
        matrix = (Matrix){.rows = type_at(evaluation->module, type->element)->lanes, .columns = type->length};
    for (uint32_t i = 0; i < matrix.rows * matrix.columns; i++)
        matrix.cells[i] = operand_float(evaluation, position, i);
    return matrix;
}

static void set_matrix_result(Evaluation *evaluation, const Matrix *matrix) {
    for (uint32_t i = 0; i < matrix->rows * matrix->columns; i++)
        set_float_result(evaluation, i, matrix->cells[i]);
}

static Matrix scalar_matrix(double value) { return (Matrix){1, 1, {value}}; }

static double cell(const Matrix *matrix, uint32_t row, uint32_t column) {
    return matrix->cells[column * matrix->rows + row];
}

static Matrix transpose(const Matrix *matrix) {
    Matrix result = {.rows = matrix->columns, .columns = matrix->rows};
    for (uint32_t row = 0; row < result.rows; row++)
        for (uint32_t column = 0; column < result.columns; column++)
            result.cells[column * result.rows + row] = matrix->cells[row * matrix->rows + column];
    return result;
}

static double multiply_add(Evaluation *evaluation, double x, double y, double sum) {
    return rounded(evaluation, rounded(evaluation, x * y) + sum);
}

static Matrix multiply(Evaluation *evaluation, const Matrix *left, const Matrix *right) {
    require(evaluation, left->columns == right->rows && left->rows * right->columns <= MAX_LANES);
    if (evaluation->has_declined) return scalar_matrix(0);
    Matrix result = {.rows = left->rows, .columns = right->columns};
    for (uint32_t row = 0; row < result.rows; row++) {
        for (uint32_t column = 0; column < result.columns; column++) {
            double sum = -0.0;
            for (uint32_t k = 0; k < left->columns; k++)
                sum = multiply_add(evaluation, cell(left, row, k), cell(right, k, column), sum);
            result.cells[column * result.rows + row] = sum;
        }
    }
    return result;
}

static double dot(Evaluation *evaluation, const Matrix *left, const Matrix *right) {
    Matrix row = transpose(left);
    return multiply(evaluation, &row, right).cells[0];
}

static double length(Evaluation *evaluation, const Matrix *vector) {
    return rounded(evaluation, sqrt(dot(evaluation, vector, vector)));
}

/* a x + b y */
static Matrix combine(Evaluation *evaluation, double a, const Matrix *x, double b, const Matrix *y) {
    Matrix result = *x;
    for (uint32_t i = 0; i < x->rows; i++)
        result.cells[i] = multiply_add(evaluation, a, x->cells[i], rounded(evaluation, b * y->cells[i]));
    return result;
}

static Matrix divide(Evaluation *evaluation, const Matrix *matrix, double divisor) {
    Matrix result = *matrix;
    require(evaluation, divisor != 0);
    for (uint32_t i = 0; i < result.rows * result.columns; i++)
        result.cells[i] = rounded(evaluation, result.cells[i] / divisor);
    return result;
}

static Matrix cross(Evaluation *evaluation, const Matrix *x, const Matrix *y) {
    Matrix result = {.rows = 3, .columns = 1};
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t j = (i + 1) % 3, k = (i + 2) % 3;
        result.cells[i] = multiply_add(evaluation, x->cells[j], y->cells[k],
                                       rounded(evaluation, -y->cells[j] * x->cells[k]));
    }
    return result;
}

static Matrix refract(Evaluation *evaluation, const Matrix *incident, const Matrix *normal, double eta) {
    double cosine = dot(evaluation, normal, incident);
    double k = multiply_add(evaluation, rounded(evaluation, -eta * eta),
                            multiply_add(evaluation, -cosine, cosine, 1), 1);
    if (k < 0) return (Matrix){.rows = incident->rows, .columns = 1};
    double weight = multiply_add(evaluation, eta, cosine, rounded(evaluation, sqrt(k)));
    return combine(evaluation, eta, incident, -weight, normal);
}

void evaluate_geometry(Evaluation *evaluation) {
    require(evaluation, evaluation->freedoms & MAY_APPROXIMATE);
    Matrix x = operand_matrix(evaluation, 0), result;
    Matrix y = evaluation->operand_count > 1 ? operand_matrix(evaluation, 1) : x;
    switch (evaluation->opcode) {
    case OpDot: result = scalar_matrix(dot(evaluation, &x, &y)); break;
    case GlslLength: result = scalar_matrix(length(evaluation, &x)); break;
    case GlslDistance:
        result = combine(evaluation, 1, &x, -1, &y);
        result = scalar_matrix(length(evaluation, &result));
        break;
    case GlslCross: result = cross(evaluation, &x, &y); break;
    case GlslNormalize: result = divide(evaluation, &x, length(evaluation, &x)); break;
    case GlslFaceForward:
        result = operand_matrix(evaluation, 2);
        result = divide(evaluation, &x, dot(evaluation, &result, &y) < 0 ? 1 : -1);
        break;
    case GlslReflect: result = combine(evaluation, 1, &x, -2 * dot(evaluation, &y, &x), &y); break;
    default: result = refract(evaluation, &x, &y, operand_float(evaluation, 2, 0));
    }
    set_matrix_result(evaluation, &result);
}

static double determinant(Evaluation *evaluation, const Matrix *matrix);

/* With determinant(), it recurses once for each of at most four rows. */
static double cofactor(Evaluation *evaluation, const Matrix *matrix, uint32_t row, uint32_t column) {
    Matrix minor = {.rows = matrix->rows - 1, .columns = matrix->rows - 1};
    uint32_t count = 0;
    for (uint32_t i = 0; i < matrix->rows * matrix->rows; i++)
        if (i % matrix->rows != row && i / matrix->rows != column) minor.cells[count++] = matrix->cells[i];
    double value = determinant(evaluation, &minor);
    return (row + column) % 2 ? -value : value;
}

static double determinant(Evaluation *evaluation, const Matrix *matrix) {
    double sum = matrix->rows ? 0 : 1;
    for (uint32_t row = 0; row < matrix->rows; row++)
        sum = multiply_add(evaluation, cell(matrix, row, 0), cofactor(evaluation, matrix, row, 0), sum);
    return sum;
}

static Matrix invert(Evaluation *evaluation, const Matrix *matrix) {
    Matrix adjugate = *matrix;
    for (uint32_t i = 0; i < matrix->rows * matrix->rows; i++)
        adjugate.cells[i] = cofactor(evaluation, matrix, i / matrix->rows, i % matrix->rows);
    return divide(evaluation, &adjugate, determinant(evaluation, matrix));
}

void evaluate_matrix(Evaluation *evaluation) {
    Opcode opcode = evaluation->opcode;
    Matrix x = operand_matrix(evaluation, 0), y = operand_matrix(evaluation, evaluation->operand_count - 1);
    require(evaluation, opcode == OpTranspose || evaluation->freedoms & MAY_APPROXIMATE);
    require(evaluation, x.rows == x.columns || (opcode != GlslDeterminant && opcode != GlslMatrixInverse));
    if (evaluation->has_declined) return;
    if (opcode == OpVectorTimesMatrix) x = transpose(&x);
    if (opcode == OpOuterProduct) y = transpose(&y);
    Matrix result;
    switch (opcode) {
    case OpTranspose: result = transpose(&x); break;
    case GlslDeterminant: result = scalar_matrix(determinant(evaluation, &x)); break;
    case GlslMatrixInverse: result = invert(evaluation, &x); break;
    default: result = multiply(evaluation, &x, &y);
    }
    set_matrix_result(evaluation, &result);
}

/* The largest value of a normalized field stands for 1. */
static double unit_of_field(uint32_t width, bool is_signed) { return (double)width_mask(width - is_signed); }

static uint64_t pack_field(Evaluation *evaluation, double x, uint32_t width, bool is_signed) {
    uint64_t bits = 0;
    if (evaluation->opcode == GlslPackHalf2x16) {
        require(evaluation, encode_float(x, 16, evaluation->rounding, &bits));
        return bits;
    }
    double clamped = fmin(fmax(x, is_signed ? -1 : 0), 1);
    double whole = nearbyint(rounded(evaluation, clamped * unit_of_field(width, is_signed)));
    return evaluation->has_declined ? 0 : (uint64_t)(int64_t)whole & width_mask(width);
}

static double unpack_field(Evaluation *evaluation, uint64_t bits, uint32_t width, bool is_signed) {
    if (evaluation->opcode == GlslUnpackHalf2x16) {
        require(evaluation, !is_denormal_bits(bits, 16));
        return decode_float(bits, 16);
    }
    require(evaluation, evaluation->freedoms & MAY_APPROXIMATE);
    double whole = is_signed ? (double)sign_extend(bits, width) : (double)bits;
    return fmax(whole / unit_of_field(width, is_signed), -1);
}

void evaluate_packing(Evaluation *evaluation) {
    Opcode opcode = evaluation->opcode;
    bool packs = evaluation->target->lanes == 1;
    bool is_signed = opcode == GlslPackSnorm4x8 || opcode == GlslPackSnorm2x16 ||
                     opcode == GlslUnpackSnorm4x8 || opcode == GlslUnpackSnorm2x16;
    uint32_t fields = packs ? evaluation->source->lanes : evaluation->target->lanes;
    require(evaluation, fields == 2 || fields == 4);
    if (evaluation->has_declined) return;
    uint32_t width = 32 / fields;
    for (uint32_t field = 0; field < fields; field++) {
        if (packs) {
            double x = operand_float(evaluation, 0, field);
            evaluation->result[0] |= pack_field(evaluation, x, width, is_signed) << field * width;
        } else {
            uint64_t bits = operand_bits(evaluation, 0, 0) >> field * width & width_mask(width);
            set_float_result(evaluation, field, unpack_field(evaluation, bits, width, is_signed));
        }
    }
}

/* Lower lanes hold lower bits. */
void evaluate_bitcast(Evaluation *evaluation) {
    uint32_t from = evaluation->source->width, to = evaluation->target->width;
    uint32_t total = from * evaluation->source->lanes, step = from < to ? from : to;
    require(evaluation, total == to * evaluation->target->lanes);
    if (evaluation->has_declined) return;
    for (uint32_t bit = 0; bit < total; bit += step)
        evaluation->result[bit / to] |=
            (operand_bits(evaluation, 0, bit / from) >> bit % from & width_mask(step)) << bit % to;
}
