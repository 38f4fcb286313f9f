/* Scalar float arithmetic. An operand's error is carried through a function by evaluating it at the corners
 * of the operands' intervals, which is enough wherever it is monotonic in each of them. */
#include "real.h"

#include <float.h>
#include <math.h>
#include <spirv/unified1/GLSL.std.450.h>

static const double PI = 3.14159265358979323846;

/* ---- Encodings ---- */

double decode_float(uint64_t bits, uint32_t width) {
    if (width == 16) {
        int exponent = (int)(bits >> 10 & 31), fraction = (int)(bits & 1023);
        double magnitude = exponent == 31 ? (fraction ? NAN : INFINITY)
                           : exponent     ? ldexp(1024 + fraction, exponent - 25)
                                          : ldexp(fraction, -24);
        return bits >> 15 ? -magnitude : magnitude;
    }
    union {
        uint32_t bits;
        float value;
    } narrow = {(uint32_t)bits};
    union {
        uint64_t bits;
        double value;
    } wide = {bits};
    return width == 32 ? narrow.value : wide.value;
}

static uint64_t encode_half(double magnitude) {
    if (isnan(magnitude)) return 0x7e00;
    if (magnitude >= 65520) return 0x7c00;
    int exponent = magnitude < 0x1p-14 ? -14 : ilogb(magnitude);
    return (uint64_t)((exponent + 14) << 10) + (uint64_t)nearbyint(ldexp(magnitude, 10 - exponent));
}

uint64_t encode_float(double value, uint32_t width) {
    if (width == 16) return (signbit(value) ? 0x8000 : 0) | encode_half(fabs(value));
    union {
        float value;
        uint32_t bits;
    } narrow = {(float)value};
    union {
        double value;
        uint64_t bits;
    } wide = {value};
    return width == 32 ? narrow.bits : wide.bits;
}

Real to_real(Cell cell, uint32_t width) {
    return (Real){decode_float(cell.bits, width), cell.error, cell.flags & (UNKNOWN | SIGNLESS)};
}

Cell from_real(Real real, uint32_t width) {
    Cell cell = {.bits = encode_float(real.value, width), .flags = real.flags};
    if (!(real.error < FLT_MAX / 2))
        cell.flags |= VAGUE;
    else if (real.error > 0)
        cell.error = (float)(real.error * (1 + FLT_EPSILON) + FLT_TRUE_MIN);
    return cell;
}

/* ---- Errors ---- */

Real real_widen(Format format, Real real, double magnitude, double ulps) {
    double epsilon = format.width == 16 ? 0x1p-10 : format.width == 32 ? FLT_EPSILON : DBL_EPSILON;
    double smallest = format.width == 16 ? 0x1p-24 : format.width == 32 ? FLT_TRUE_MIN : DBL_TRUE_MIN;
    if (isfinite(real.value)) real.error += ulps * (fabs(magnitude) * epsilon + smallest);
    return real;
}

Real real_round(Format format, Real real) {
    real.value = round_to_width(real.value, format.width);
    if (real.error > 0) real = real_widen(format, real, fabs(real.value) + real.error, 1);
    bool is_strict = format.rules == FLOATS_STRICT;
    if (isnan(real.value) || (real.value == 0 && !is_strict)) real.flags |= SIGNLESS;
    if (!isfinite(real.value) && (!is_strict || real.error > 0)) real.flags |= VAGUE;
    /* In another order, a value near the end of the range may overflow on the way. */
    if (format.rules == FLOATS_FAST && format.width == 32 && fabs(real.value) > 0x1p100) real.flags |= VAGUE;
    return real;
}

bool is_too_close(Format format, Real a, Real b) {
    if (format.rules == FLOATS_FAST && !(isfinite(a.value) && isfinite(b.value))) return true;
    return a.error + b.error > 0 && fabs(a.value - b.value) <= a.error + b.error;
}

/* ---- Functions ---- */

typedef struct {
    uint8_t arity;
    uint8_t ulps;     /* How far a folded or rewritten result may be from ours. */
    bool only_picks;  /* The result is an operand, or its negation. */
    bool is_periodic; /* Or otherwise not monotonic. */
} Traits;

static Traits traits_of(uint32_t operation) {
    switch (operation) {
    case SpvOpFAdd:
    case SpvOpFSub:
    case SpvOpFMul:
    case SpvOpFDiv: return (Traits){.arity = 2};
    case SpvOpFRem:
    case SpvOpFMod: return (Traits){.arity = 2, .ulps = 4, .is_periodic = true};
    case SpvOpFNegate:
    case GLSL + GLSLstd450FAbs: return (Traits){.arity = 1, .only_picks = true};
    case SpvOpFConvert:
    case SpvOpQuantizeToF16: return (Traits){.arity = 1};
    default: break;
    }
    switch (operation - GLSL) {
    case GLSLstd450Round:
    case GLSLstd450RoundEven:
    case GLSLstd450Trunc:
    case GLSLstd450FSign:
    case GLSLstd450Floor:
    case GLSLstd450Ceil: return (Traits){.arity = 1};
    case GLSLstd450Fract: return (Traits){.arity = 1, .is_periodic = true};
    case GLSLstd450Sin:
    case GLSLstd450Cos:
    case GLSLstd450Tan: return (Traits){.arity = 1, .ulps = 4, .is_periodic = true};
    case GLSLstd450Radians:
    case GLSLstd450Degrees:
    case GLSLstd450Asin:
    case GLSLstd450Acos:
    case GLSLstd450Atan:
    case GLSLstd450Sinh:
    case GLSLstd450Cosh:
    case GLSLstd450Tanh:
    case GLSLstd450Asinh:
    case GLSLstd450Acosh:
    case GLSLstd450Atanh:
    case GLSLstd450Exp:
    case GLSLstd450Log:
    case GLSLstd450Exp2:
    case GLSLstd450Log2:
    case GLSLstd450Sqrt:
    case GLSLstd450InverseSqrt: return (Traits){.arity = 1, .ulps = 4};
    case GLSLstd450Atan2:
    case GLSLstd450Pow: return (Traits){.arity = 2, .ulps = 4};
    case GLSLstd450FMin:
    case GLSLstd450FMax:
    case GLSLstd450NMin:
    case GLSLstd450NMax: return (Traits){.arity = 2, .only_picks = true};
    case GLSLstd450Step:
    case GLSLstd450Ldexp: return (Traits){.arity = 2};
    case GLSLstd450FClamp:
    case GLSLstd450NClamp: return (Traits){.arity = 3, .only_picks = true};
    case GLSLstd450FMix:
    case GLSLstd450Fma: return (Traits){.arity = 3, .ulps = 4};
    case GLSLstd450SmoothStep: return (Traits){.arity = 3, .ulps = 16};
    default: return (Traits){0};
    }
}

uint32_t real_arity(uint32_t operation) { return traits_of(operation).arity; }

static double evaluate_glsl(uint32_t instruction, double x, double y, double z) {
    switch (instruction) {
    case GLSLstd450Round:
    case GLSLstd450RoundEven: return nearbyint(x);
    case GLSLstd450Trunc: return trunc(x);
    case GLSLstd450FAbs: return fabs(x);
    case GLSLstd450FSign: return (x > 0) - (x < 0);
    case GLSLstd450Floor: return floor(x);
    case GLSLstd450Ceil: return ceil(x);
    case GLSLstd450Fract: return x - floor(x);
    case GLSLstd450Radians: return x * (PI / 180);
    case GLSLstd450Degrees: return x * (180 / PI);
    case GLSLstd450Sin: return sin(x);
    case GLSLstd450Cos: return cos(x);
    case GLSLstd450Tan: return tan(x);
    case GLSLstd450Asin: return asin(x);
    case GLSLstd450Acos: return acos(x);
    case GLSLstd450Atan: return atan(x);
    case GLSLstd450Sinh: return sinh(x);
    case GLSLstd450Cosh: return cosh(x);
    case GLSLstd450Tanh: return tanh(x);
    case GLSLstd450Asinh: return asinh(x);
    case GLSLstd450Acosh: return acosh(x);
    case GLSLstd450Atanh: return atanh(x);
    case GLSLstd450Atan2: return atan2(x, y);
    case GLSLstd450Pow: return pow(x, y);
    case GLSLstd450Exp: return exp(x);
    case GLSLstd450Log: return log(x);
    case GLSLstd450Exp2: return exp2(x);
    case GLSLstd450Log2: return log2(x);
    case GLSLstd450Sqrt: return sqrt(x);
    case GLSLstd450InverseSqrt: return 1 / sqrt(x);
    case GLSLstd450FMin:
    case GLSLstd450NMin: return fmin(x, y);
    case GLSLstd450FMax:
    case GLSLstd450NMax: return fmax(x, y);
    case GLSLstd450FClamp:
    case GLSLstd450NClamp: return fmin(fmax(x, y), z);
    case GLSLstd450FMix: return x * (1 - z) + y * z;
    case GLSLstd450Step: return y < x ? 0 : 1;
    case GLSLstd450Fma: return fma(x, y, z);
    case GLSLstd450Ldexp: return ldexp(x, (int)fmax(fmin(y, 4096), -4096));
    default: {
        double t = fmin(fmax((z - x) / (y - x), 0), 1);
        return t * t * (3 - 2 * t);
    }
    }
}

static double evaluate(uint32_t operation, const double x[3]) {
    switch (operation) {
    case SpvOpFAdd: return x[0] + x[1];
    case SpvOpFSub: return x[0] - x[1];
    case SpvOpFMul: return x[0] * x[1];
    case SpvOpFDiv: return x[0] / x[1];
    case SpvOpFRem: return fmod(x[0], x[1]);
    case SpvOpFMod: return x[0] - x[1] * floor(x[0] / x[1]);
    case SpvOpFNegate: return -x[0];
    case SpvOpFConvert: return x[0];
    case SpvOpQuantizeToF16: return fabs(x[0]) < 0x1p-14 ? copysign(0, x[0]) : round_to_width(x[0], 16);
    default: return evaluate_glsl(operation - GLSL, x[0], x[1], x[2]);
    }
}

/* Whether the specification, or a pole among the operands' possible values, leaves the result open. */
static bool is_open(Format format, uint32_t operation, const Real x[3]) {
    switch (operation) {
    case SpvOpFDiv: return (x[1].error > 0 || x[1].flags & SIGNLESS) && fabs(x[1].value) <= x[1].error;
    case SpvOpFRem:
    case SpvOpFMod: {
        Real quotient = real_widen(format, exactly(x[0].value / x[1].value), x[0].value / x[1].value, 4);
        return !(fabs(quotient.value - nearbyint(quotient.value)) > quotient.error);
    }
    case GLSL + GLSLstd450Round: return fabs(x[0].value - trunc(x[0].value)) == 0.5;
    case GLSL + GLSLstd450Pow: return x[0].value < 0 || (x[0].value == 0 && x[1].value <= 0);
    case GLSL + GLSLstd450Atan2: return fabs(x[0].value) <= x[0].error && x[1].value <= x[1].error;
    case GLSL + GLSLstd450FClamp:
    case GLSL + GLSLstd450NClamp: return x[1].value > x[2].value;
    case GLSL + GLSLstd450SmoothStep: return x[0].value + x[0].error >= x[1].value - x[1].error;
    default: return false;
    }
}

/* The size of the terms that the result is rounded against, which cancellation can make far larger than it.
 */
static double magnitude_of(uint32_t operation, const double x[3], double result) {
    switch (operation) {
    case SpvOpFAdd:
    case SpvOpFSub:
    case SpvOpFRem:
    case SpvOpFMod: return fabs(x[0]) + fabs(x[1]);
    case GLSL + GLSLstd450Fma: return fabs(x[0] * x[1]) + fabs(x[2]);
    case GLSL + GLSLstd450FMix: return (fabs(x[0]) + fabs(x[1])) * (1 + fabs(x[2]));
    default: return result;
    }
}

static double carried_error(uint32_t operation, Traits traits, const Real operands[3], double result) {
    uint32_t inexact = 0;
    double error = 0, widest = 0;
    for (uint32_t i = 0; i < traits.arity; i++) inexact |= (uint32_t)(operands[i].error > 0) << i;
    for (uint32_t corner = 0; inexact && corner <= inexact; corner++) {
        if (corner & ~inexact) continue;
        double x[3] = {0};
        for (uint32_t i = 0; i < traits.arity; i++) {
            x[i] = operands[i].value + (corner >> i & 1 ? operands[i].error : -operands[i].error);
            widest = fmax(widest, operands[i].error);
        }
        double distance = fabs(evaluate(operation, x) - result);
        error = isnan(distance) ? INFINITY : fmax(error, distance);
    }
    if (traits.is_periodic && inexact)
        return widest > 0.01 || error > 4 * widest + 0.01 ? INFINITY : 2 * error + widest;
    return error;
}

Real real_apply(Format format, uint32_t operation, const Real operands[3]) {
    Traits traits = traits_of(operation);
    double x[3] = {0};
    uint8_t flags = 0;
    bool has_nan = false, is_finite = true;
    for (uint32_t i = 0; i < traits.arity; i++) {
        x[i] = operands[i].value;
        flags |= operands[i].flags;
        has_nan |= isnan(x[i]);
        is_finite &= isfinite(x[i]) != 0;
    }
    Real result = {.value = evaluate(operation, x), .flags = flags & UNKNOWN};
    if (result.value == 0 && (flags & SIGNLESS || operation > GLSL)) result.flags |= SIGNLESS;
    if (is_open(format, operation, operands) ||
        (!is_finite && (format.rules != FLOATS_STRICT || traits.ulps)) || (has_nan && operation > GLSL))
        result.flags |= VAGUE;
    if (result.flags & UNKNOWN) return real_round(format, result);
    result.error = carried_error(operation, traits, operands, result.value);
    bool may_reassociate = format.rules == FLOATS_FAST && operation < GLSL && !traits.only_picks;
    if (traits.ulps || may_reassociate)
        result = real_widen(format, result, magnitude_of(operation, x, result.value),
                            traits.ulps ? traits.ulps : 4);
    return real_round(format, result);
}

Real real_unary(Format format, uint32_t operation, Real a) {
    return real_apply(format, operation, (Real[3]){a});
}

Real real_binary(Format format, uint32_t operation, Real a, Real b) {
    return real_apply(format, operation, (Real[3]){a, b});
}

Real real_dot(Format format, const Real *a, const Real *b, uint32_t count) {
    Real sum = {0};
    double magnitude = 0;
    for (uint32_t i = 0; i < count; i++) {
        double product = a[i].value * b[i].value;
        sum.value += product;
        sum.error += fabs(a[i].value) * b[i].error + fabs(b[i].value) * a[i].error + a[i].error * b[i].error;
        sum.flags |= (a[i].flags | b[i].flags) & UNKNOWN;
        magnitude += fabs(product);
    }
    /* A term that overflows on its own does so in some orders only. */
    if (!isfinite(real_round(format, exactly(magnitude)).value)) sum.flags |= VAGUE;
    /* So a relaxed length of 300 is open: Vulkan lets it be the root of a sum that no half holds. */
    if (format.may_be_half && !isfinite(round_to_width(magnitude + sum.error, 16))) sum.flags |= VAGUE;
    return real_round(format, real_widen(format, sum, magnitude, count + 1));
}
