/* The evaluator's float operations that go lane by lane, and its conversions.
 *
 * The host computes in double. For a sum, a product, a quotient or a square root of narrower floats, rounding
 * that again gives the correctly rounded result, because a double has more than twice their digits.
 */
#include "analysis/constant/evaluation.h"

#include "analysis/range/relations.h"
#include "ir/core/types.h"

#include <float.h>
#include <math.h>

double operand_float(Evaluation *evaluation, uint32_t position, uint32_t lane) {
    uint32_t width = operand_type(evaluation, position)->width;
    uint64_t bits = operand_bits(evaluation, position, lane);
    require(evaluation, !is_nan_bits(bits, width) && !is_denormal_bits(bits, width));
    return decode_float(bits, width);
}

static uint64_t encoded(Evaluation *evaluation, double value, uint32_t width) {
    uint64_t bits = 0;
    require(evaluation, encode_float(value, width, evaluation->rounding, &bits));
    return bits;
}

void set_float_result(Evaluation *evaluation, uint32_t lane, double value) {
    evaluation->result[lane] = encoded(evaluation, value, evaluation->target->width);
}

double rounded(Evaluation *evaluation, double value) {
    uint32_t width = evaluation->source->width;
    /* The host has already rounded to nearest, and an x87 has done so twice. */
    require(evaluation, evaluation->rounding == ROUND_TO_NEAREST && (width < 64 || FLT_EVAL_METHOD != 2));
    return decode_float(encoded(evaluation, value, width), width);
}

/* C leaves the choice between two zeros open; GLSL keeps the first. */
static double minimum(double x, double y) { return y < x ? y : x; }
static double maximum(double x, double y) { return x < y ? y : x; }

static double smooth_step(Evaluation *evaluation, double low, double high, double x) {
    require(evaluation, low < high);
    double t = rounded(evaluation, rounded(evaluation, x - low) / rounded(evaluation, high - low));
    t = minimum(maximum(t, 0), 1);
    return rounded(evaluation, t * t) * rounded(evaluation, 3 - rounded(evaluation, 2 * t));
}

/* Devices subtract a rounded multiple of `y`, which can be far off in the remainder's own digits, and hash
 * functions depend on just that. So only a remainder on which both ways agree is folded. */
static double modulo(Evaluation *evaluation, double x, double y) {
    require(evaluation, y != 0 && isfinite(y));
    double exact = fmod(x, y), quotient = rounded(evaluation, x / y);
    bool is_floored = evaluation->opcode == OpFMod;
    if (is_floored && exact != 0 && (exact < 0) != (y < 0)) exact += y;
    double multiple = rounded(evaluation, y * (is_floored ? floor(quotient) : trunc(quotient)));
    require(evaluation, x - multiple == exact);
    return is_floored && exact == 0 ? 0 : exact;
}

/* The operations whose last bits differ between devices. The caller rounds the last step. */
static double approximate(Evaluation *evaluation, double x, double y, double z) {
    require(evaluation, evaluation->freedoms & MAY_APPROXIMATE);
    switch (evaluation->opcode) {
    case OpFRem:
    case OpFMod: return modulo(evaluation, x, y);
    case GlslRadians: return x * rounded(evaluation, 0.017453292519943295);
    case GlslDegrees: return x * rounded(evaluation, 57.29577951308232);
    case GlslSqrt: return sqrt(x);
    case GlslInverseSqrt: require(evaluation, x > 0); return 1 / sqrt(x);
    case GlslFMix: return rounded(evaluation, x * rounded(evaluation, 1 - z)) + rounded(evaluation, y * z);
    case GlslSmoothStep: return smooth_step(evaluation, x, y, z);
    default: return rounded(evaluation, x * y) + z;
    }
}

static double compute(Evaluation *evaluation, double x, double y, double z) {
    switch (evaluation->opcode) {
    case OpFNegate: return -x;
    case OpFAdd: return rounded(evaluation, x + y);
    case OpFSub: return rounded(evaluation, x - y);
    case OpFMul:
    case OpVectorTimesScalar:
    case OpMatrixTimesScalar: return rounded(evaluation, x * y);
    case OpFDiv:
        require(evaluation, evaluation->freedoms & MAY_ROUND_BETTER || is_binary_scale(y));
        return rounded(evaluation, x / y);
    case GlslRound:
    case GlslRoundEven: return nearbyint(x);
    case GlslTrunc: return trunc(x);
    case GlslFloor: return floor(x);
    case GlslCeil: return ceil(x);
    case GlslFract: return rounded(evaluation, x - floor(x));
    case GlslFAbs: return fabs(x);
    case GlslFSign: return x == 0 ? x : copysign(1, x);
    case GlslFMin:
    case GlslNMin: return minimum(x, y);
    case GlslFMax:
    case GlslNMax: return maximum(x, y);
    case GlslFClamp:
    case GlslNClamp: require(evaluation, y <= z); return minimum(maximum(x, y), z);
    case GlslStep: return y < x ? 0 : 1;
    default: return rounded(evaluation, approximate(evaluation, x, y, z));
    }
}

static double scale(Evaluation *evaluation, uint32_t lane) {
    int64_t exponent = sign_extend(operand_bits(evaluation, 1, lane), operand_type(evaluation, 1)->width);
    int64_t limit = evaluation->source->width == 16 ? 14 : 126;
    bool is_in_range = exponent >= -limit && exponent <= limit;
    double scaled =
        rounded(evaluation, ldexp(operand_float(evaluation, 0, lane), is_in_range ? (int)exponent : 0));
    require(evaluation, is_in_range && isfinite(scaled));
    return scaled;
}

void evaluate_float_lane(Evaluation *evaluation, uint32_t lane) {
    if (evaluation->opcode == GlslLdexp) {
        set_float_result(evaluation, lane, scale(evaluation, lane));
        return;
    }
    double values[MAX_EVALUATED_OPERANDS] = {0};
    for (uint32_t i = 0; i < evaluation->operand_count; i++) values[i] = operand_float(evaluation, i, lane);
    set_float_result(evaluation, lane, compute(evaluation, values[0], values[1], values[2]));
}

/* Outside its domain a function gives a NaN or an infinity, which the caller declines. */
static double call_function(Opcode opcode, double x, double y) {
    switch (opcode) {
    case GlslSin: return sin(x);
    case GlslCos: return cos(x);
    case GlslTan: return tan(x);
    case GlslAsin: return asin(x);
    case GlslAcos: return acos(x);
    case GlslAtan: return atan(x);
    case GlslSinh: return sinh(x);
    case GlslCosh: return cosh(x);
    case GlslTanh: return tanh(x);
    case GlslAsinh: return asinh(x);
    case GlslAcosh: return acosh(x);
    case GlslAtanh: return atanh(x);
    case GlslAtan2: return x == 0 && y == 0 ? (double)NAN : atan2(x, y);
    case GlslPow: return x < 0 || (x == 0 && y <= 0) ? (double)NAN : pow(x, y);
    case GlslExp: return exp(x);
    case GlslLog: return log(x);
    case GlslExp2: return exp2(x);
    default: return log2(x);
    }
}

/* Math libraries differ in a double's last bits, so we take a result only if they cannot matter. */
void evaluate_float_function(Evaluation *evaluation, uint32_t lane) {
    static const double MARGIN = 0x1p-44;
    double x = operand_float(evaluation, 0, lane);
    double y = operand_float(evaluation, evaluation->operand_count - 1, lane);
    double value = call_function(evaluation->opcode, x, y);
    double low = rounded(evaluation, value * (1 - MARGIN)), high = rounded(evaluation, value * (1 + MARGIN));
    require(evaluation, evaluation->freedoms & MAY_APPROXIMATE && isfinite(x) && isfinite(y));
    require(evaluation, low == high && isfinite(high));
    set_float_result(evaluation, lane, low);
}

static bool test(Evaluation *evaluation, uint64_t x, uint64_t y, uint32_t width) {
    Relation tested;
    switch (evaluation->opcode) {
    case OpIsNan: return is_nan_bits(x, width);
    case OpIsInf: return float_magnitude(x, width) == float_infinity(width);
    case OpIsFinite: return float_magnitude(x, width) < float_infinity(width);
    case OpIsNormal: return is_ordinary_bits(x, width) && float_magnitude(x, width);
    case OpSignBitSet: return x & sign_bit(width);
    case OpLessOrGreater: tested = LESS | GREATER; break;
    case OpOrdered: tested = LESS | GREATER | EQUAL; break;
    case OpUnordered: tested = UNORDERED; break;
    default: tested = relation_tested_by(evaluation->opcode);
    }
    Relation outcomes = relate_floats(x, y, width);
    require(evaluation, !(outcomes & tested) || !(outcomes & ~tested));
    return outcomes & tested;
}

void evaluate_float_test(Evaluation *evaluation, uint32_t lane) {
    evaluation->result[lane] =
        test(evaluation, operand_bits(evaluation, 0, lane),
             operand_bits(evaluation, evaluation->operand_count - 1, lane), evaluation->source->width);
}

void evaluate_float_pair(Evaluation *evaluation, uint32_t lane) {
    const Module *module = evaluation->module;
    uint32_t width = evaluation->source->width;
    uint64_t *second = &evaluation->result[(evaluation->source->lanes + lane) % MAX_LANES];
    double x = operand_float(evaluation, 0, lane), whole;
    int exponent = 0;
    require(evaluation, isfinite(x));
    if (evaluation->opcode == GlslModfStruct) {
        evaluation->result[lane] = encoded(evaluation, modf(x, &whole), width);
        *second = encoded(evaluation, whole, width);
        return;
    }
    TypeId exponent_type = member_type(module, declared_type(module, evaluation->target->declaration), 1);
    evaluation->result[lane] = encoded(evaluation, frexp(x, &exponent), width);
    *second = (uint64_t)exponent & width_mask(type_at(module, exponent_type)->width);
}

static uint64_t convert_to_integer(Evaluation *evaluation, double x) {
    bool is_signed = evaluation->opcode == OpConvertFToS;
    double whole = trunc(x), limit = ldexp(1, evaluation->target->width - is_signed);
    /* A kernel may ask for another rounding than towards zero. */
    require(evaluation, whole == x || evaluation->freedoms & MAY_ASSUME_IEEE);
    require(evaluation, whole < limit && whole >= (is_signed ? -limit : 0));
    if (evaluation->has_declined) return 0;
    return whole < 0 ? (uint64_t)(int64_t)whole : (uint64_t)whole;
}

static uint64_t convert_to_float(Evaluation *evaluation, uint64_t bits) {
    uint32_t width = evaluation->source->width;
    bool is_negative = evaluation->opcode == OpConvertSToF && bits & sign_bit(width);
    uint64_t magnitude = is_negative ? (0 - bits) & width_mask(width) : bits, result = 0;
    require(evaluation, encode_integer_as_float(is_negative, magnitude, evaluation->target->width,
                                                evaluation->rounding, &result));
    return result;
}

static uint64_t convert(Evaluation *evaluation, uint32_t lane) {
    uint64_t bits = operand_bits(evaluation, 0, lane);
    switch (evaluation->opcode) {
    case OpUConvert: return bits;
    case OpSConvert: return (uint64_t)sign_extend(bits, evaluation->source->width);
    case OpConvertUToF:
    case OpConvertSToF: return convert_to_float(evaluation, bits);
    case OpConvertFToU:
    case OpConvertFToS: return convert_to_integer(evaluation, operand_float(evaluation, 0, lane));
    case OpQuantizeToF16:
        bits = encoded(evaluation, operand_float(evaluation, 0, lane), 16);
        return encoded(evaluation, decode_float(bits, 16), evaluation->target->width);
    default: return encoded(evaluation, operand_float(evaluation, 0, lane), evaluation->target->width);
    }
}

void evaluate_conversion(Evaluation *evaluation, uint32_t lane) {
    evaluation->result[lane] = convert(evaluation, lane) & width_mask(evaluation->target->width);
}
