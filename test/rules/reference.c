#include "reference.h"

#include "support/bits.h"

#include <math.h>

double reference_float(uint64_t bits, uint32_t width) {
    union {
        uint64_t bits;
        double value;
    } wide = {bits};
    union {
        uint32_t bits;
        float value;
    } narrow = {(uint32_t)bits};
    return width == 64 ? wide.value : narrow.value;
}

uint64_t reference_bits(double value, uint32_t width) {
    union {
        double value;
        uint64_t bits;
    } wide = {value};
    union {
        float value;
        uint32_t bits;
    } narrow = {(float)value};
    return width == 64 ? wide.bits : narrow.bits;
}

static bool is_defined_on_integers(Opcode opcode, uint32_t width, const uint64_t *u, const int64_t *s) {
    switch (opcode) {
    case OpUDiv:
    case OpUMod: return u[1];
    case OpSDiv:
    case OpSRem:
    case OpSMod: return u[1] && (u[0] != sign_bit(width) || s[1] != -1);
    case OpShiftLeftLogical:
    case OpShiftRightLogical:
    case OpShiftRightArithmetic: return u[1] < width;
    case OpBitFieldUExtract:
    case OpBitFieldSExtract: return u[1] + u[2] <= width;
    case GlslUClamp: return u[1] <= u[2];
    case GlslSClamp: return s[1] <= s[2];
    default: return true;
    }
}

static uint64_t scan_bits(Opcode opcode, uint32_t width, uint64_t x) {
    uint64_t reversed = 0, count = 0, lowest = UINT64_MAX, highest = UINT64_MAX;
    for (uint32_t bit = 0; bit < width; bit++) {
        if (!(x >> bit & 1)) continue;
        reversed |= sign_bit(width - bit);
        if (!count++) lowest = bit;
        highest = bit;
    }
    return opcode == OpBitReverse   ? reversed
           : opcode == OpBitCount   ? count
           : opcode == GlslFindILsb ? lowest
                                    : highest;
}

static uint64_t on_integers(Opcode opcode, uint32_t width, const uint64_t *u, const int64_t *s) {
    switch (opcode) {
    case OpUConvert: return u[0];
    case OpSConvert: return (uint64_t)s[0];
    case OpSNegate: return ~u[0] + 1;
    case OpIAdd: return u[0] + u[1];
    case OpISub: return u[0] - u[1];
    case OpIMul: return u[0] * u[1];
    case OpUDiv: return u[0] / u[1];
    case OpUMod: return u[0] % u[1];
    case OpSDiv: return (uint64_t)(s[0] / s[1]);
    case OpSRem: return (uint64_t)(s[0] % s[1]);
    case OpSMod: return (uint64_t)(s[0] % s[1]) + (s[0] % s[1] && (s[0] ^ s[1]) < 0 ? u[1] : 0);
    case OpNot:
    case OpLogicalNot: return ~u[0];
    case OpBitwiseAnd:
    case OpLogicalAnd: return u[0] & u[1];
    case OpBitwiseOr:
    case OpLogicalOr: return u[0] | u[1];
    case OpBitwiseXor: return u[0] ^ u[1];
    case OpShiftLeftLogical: return u[0] << u[1];
    case OpShiftRightLogical: return u[0] >> u[1];
    case OpShiftRightArithmetic: return (uint64_t)(s[0] >> u[1]);
    case OpBitFieldUExtract: return u[2] ? u[0] << (64 - u[1] - u[2]) >> (64 - u[2]) : 0;
    case OpBitFieldSExtract:
        return u[2] ? (uint64_t)((int64_t)(u[0] << (64 - u[1] - u[2])) >> (64 - u[2])) : 0;
    case OpIEqual:
    case OpLogicalEqual: return u[0] == u[1];
    case OpINotEqual:
    case OpLogicalNotEqual: return u[0] != u[1];
    case OpULessThan: return u[0] < u[1];
    case OpULessThanEqual: return u[0] <= u[1];
    case OpUGreaterThan: return u[0] > u[1];
    case OpUGreaterThanEqual: return u[0] >= u[1];
    case OpSLessThan: return s[0] < s[1];
    case OpSLessThanEqual: return s[0] <= s[1];
    case OpSGreaterThan: return s[0] > s[1];
    case OpSGreaterThanEqual: return s[0] >= s[1];
    case GlslUMin: return u[u[1] < u[0]];
    case GlslUMax: return u[u[1] > u[0]];
    case GlslSMin: return u[s[1] < s[0]];
    case GlslSMax: return u[s[1] > s[0]];
    case GlslUClamp: return u[u[0] < u[1] ? 1 : 2 * (u[0] > u[2])];
    case GlslSClamp: return u[s[0] < s[1] ? 1 : 2 * (s[0] > s[2])];
    case GlslSAbs: return s[0] < 0 ? ~u[0] + 1 : u[0];
    case GlslSSign: return (uint64_t)((s[0] > 0) - (s[0] < 0));
    case GlslFindSMsb: return scan_bits(opcode, width, s[0] < 0 ? ~u[0] : u[0]);
    default: return scan_bits(opcode, width, u[0]);
    }
}

static bool test_floats(Opcode opcode, double x, double y) {
    switch (opcode) {
    case OpIsNan: return isnan(x);
    case OpIsInf: return isinf(x);
    case OpFOrdEqual: return x == y;
    case OpFUnordEqual: return !islessgreater(x, y);
    case OpFOrdNotEqual: return islessgreater(x, y);
    case OpFUnordNotEqual: return x != y;
    case OpFOrdLessThan: return x < y;
    case OpFUnordLessThan: return !(x >= y);
    case OpFOrdLessThanEqual: return x <= y;
    case OpFUnordLessThanEqual: return !(x > y);
    case OpFOrdGreaterThan: return x > y;
    case OpFUnordGreaterThan: return !(x <= y);
    case OpFOrdGreaterThanEqual: return x >= y;
    default: return !(x < y);
    }
}

static bool is_defined_on_floats(Opcode opcode, double x, double y, double z) {
    switch (opcode) {
    case GlslFMin:
    case GlslFMax: return !isunordered(x, y);
    case GlslFClamp: return !isnan(x) && y <= z;
    case GlslFSign: return !isnan(x);
    case GlslSqrt: return x >= 0;
    case GlslInverseSqrt:
    case GlslLog:
    case GlslLog2: return x > 0;
    case GlslPow: return x > 0 || (x == 0 && y > 0);
    default: return true;
    }
}

static double product(double x, double y, uint32_t width) {
    return reference_float(reference_bits(x * y, width), width);
}

static double on_floats(Opcode opcode, uint32_t width, double x, double y, double z) {
    switch (opcode) {
    case OpFNegate: return -x;
    case OpFAdd: return x + y;
    case OpFSub: return x - y;
    case OpFMul: return x * y;
    case OpFDiv: return x / y;
    case GlslFAbs: return fabs(x);
    case GlslFSign: return x > 0 ? 1 : x < 0 ? -1 : x;
    case GlslFloor: return floor(x);
    case GlslCeil: return ceil(x);
    case GlslTrunc: return trunc(x);
    case GlslRoundEven: return rint(x);
    case GlslFract: return x - floor(x);
    case GlslSqrt: return sqrt(x);
    case GlslInverseSqrt: return 1 / sqrt(x);
    case GlslExp: return exp(x);
    case GlslExp2: return exp2(x);
    case GlslLog: return log(x);
    case GlslLog2: return log2(x);
    case GlslPow: return pow(x, y);
    case GlslFMin:
    case GlslNMin: return y < x || isnan(x) ? y : x;
    case GlslFMax:
    case GlslNMax: return x < y || isnan(x) ? y : x;
    case GlslFClamp: return x < y ? y : z < x ? z : x;
    case GlslFMix: return product(x, product(1 - z, 1, width), width) + product(y, z, width);
    case GlslFma: return product(x, y, width) + z;
    default: return x;
    }
}

static bool from_floats(Opcode opcode, const Type *source, const Type *target, const uint64_t *operands,
                        uint64_t *result) {
    double x = reference_float(operands[0], source->width), y = reference_float(operands[1], source->width);
    double z = reference_float(operands[2], source->width);
    if (target->scalar_kind == TYPE_INT) {
        double span = ldexp(1, target->width), low = opcode == OpConvertFToS ? -span / 2 : 0;
        if (!(trunc(x) >= low && trunc(x) < low + span)) return false;
        *result = x < 0 ? (uint64_t)(int64_t)x : (uint64_t)x;
        return true;
    }
    *result = target->scalar_kind == TYPE_BOOL
                  ? test_floats(opcode, x, y)
                  : reference_bits(on_floats(opcode, source->width, x, y, z), target->width);
    return is_defined_on_floats(opcode, x, y, z);
}

static uint64_t to_float(bool is_signed, uint64_t u, int64_t s, uint32_t width) {
    if (width == 32) return reference_bits(is_signed ? (float)s : (float)u, width);
    return reference_bits(is_signed ? (double)s : (double)u, width);
}

bool reference_result(Opcode opcode, const Type *source, const Type *target, const uint64_t operands[3],
                      uint64_t *result) {
    uint32_t width = source->width;
    int64_t s[] = {sign_extend(operands[0], width), sign_extend(operands[1], width),
                   sign_extend(operands[2], width)};
    if (opcode == OpBitcast) {
        *result = operands[0];
    } else if (source->scalar_kind == TYPE_FLOAT) {
        if (!from_floats(opcode, source, target, operands, result)) return false;
    } else if (target->scalar_kind == TYPE_FLOAT) {
        *result = to_float(opcode == OpConvertSToF, operands[0], s[0], target->width);
    } else {
        if (!is_defined_on_integers(opcode, width, operands, s)) return false;
        *result = on_integers(opcode, width, operands, s);
    }
    *result &= width_mask(target->width);
    return true;
}
