/* The evaluator's integer and boolean operations. */
#include "analysis/constant/evaluation.h"

#include "analysis/range/relations.h"

static bool divide(Opcode opcode, uint32_t width, uint64_t left, uint64_t right, uint64_t *result) {
    if (!right) return false;
    if (opcode == OpUDiv || opcode == OpUMod) {
        *result = opcode == OpUDiv ? left / right : left % right;
        return true;
    }
    int64_t dividend = sign_extend(left, width), divisor = sign_extend(right, width);
    if (left == sign_bit(width) && divisor == -1) return false;
    int64_t remainder = dividend % divisor;
    if (opcode == OpSMod && remainder && (remainder < 0) != (divisor < 0)) remainder += divisor;
    *result = (uint64_t)(opcode == OpSDiv ? dividend / divisor : remainder);
    return true;
}

static bool shift(Opcode opcode, uint32_t width, uint64_t base, uint64_t amount, uint64_t *result) {
    if (amount >= width) return false;
    *result = opcode == OpShiftLeftLogical ? base << amount : base >> amount;
    if (opcode == OpShiftRightArithmetic) *result = (uint64_t)sign_extend(*result, width - (uint32_t)amount);
    return true;
}

static bool bit_field(Opcode opcode, uint32_t width, const uint64_t *operands, uint64_t *result) {
    bool inserts = opcode == OpBitFieldInsert;
    uint64_t base = operands[0], offset = operands[1 + inserts], count = operands[2 + inserts];
    if (offset > width || count > width - offset) return false;
    uint64_t mask = width_mask((uint32_t)count);
    if (!count)
        *result = inserts ? base : 0;
    else if (inserts)
        *result = (base & ~(mask << offset)) | (operands[1] & mask) << offset;
    else if (opcode == OpBitFieldSExtract)
        *result = (uint64_t)sign_extend(base >> offset, (uint32_t)count);
    else
        *result = base >> offset & mask;
    return true;
}

static uint64_t reverse_bits(uint64_t bits, uint32_t width) {
    uint64_t reversed = 0;
    for (uint32_t bit = 0; bit < width; bit++) reversed = reversed << 1 | (bits >> bit & 1);
    return reversed;
}

/* Flipping the sign bit, which `bias` does, turns signed order into unsigned order. */
static uint64_t least(uint64_t a, uint64_t b, uint64_t bias) { return (a ^ bias) < (b ^ bias) ? a : b; }
static uint64_t greatest(uint64_t a, uint64_t b, uint64_t bias) { return (a ^ bias) < (b ^ bias) ? b : a; }

static bool clamp(const uint64_t *operands, uint64_t bias, uint64_t *result) {
    *result = least(greatest(operands[0], operands[1], bias), operands[2], bias);
    return least(operands[1], operands[2], bias) == operands[1];
}

static bool compute(Opcode opcode, uint32_t width, const uint64_t *operands, uint64_t *result) {
    uint64_t x = operands[0], sign = sign_bit(width);
    switch (opcode) {
    case OpSNegate: *result = 0 - x; return true;
    case OpIAdd: *result = x + operands[1]; return true;
    case OpISub: *result = x - operands[1]; return true;
    case OpIMul: *result = x * operands[1]; return true;
    case OpUDiv:
    case OpSDiv:
    case OpUMod:
    case OpSRem:
    case OpSMod: return divide(opcode, width, x, operands[1], result);
    case OpNot:
    case OpLogicalNot: *result = ~x; return true;
    case OpBitwiseOr:
    case OpLogicalOr: *result = x | operands[1]; return true;
    case OpBitwiseAnd:
    case OpLogicalAnd: *result = x & operands[1]; return true;
    case OpBitwiseXor:
    case OpLogicalNotEqual: *result = x ^ operands[1]; return true;
    case OpLogicalEqual: *result = x == operands[1]; return true;
    case OpShiftRightLogical:
    case OpShiftRightArithmetic:
    case OpShiftLeftLogical: return shift(opcode, width, x, operands[1], result);
    case OpBitFieldInsert:
    case OpBitFieldSExtract:
    case OpBitFieldUExtract: return bit_field(opcode, width, operands, result);
    case OpBitReverse: *result = reverse_bits(x, width); return true;
    case OpBitCount: *result = count_ones(x); return true;
    case GlslSAbs: *result = x & sign ? 0 - x : x; return true;
    case GlslSSign: *result = x & sign ? UINT64_MAX : x != 0; return true;
    case GlslUMin: *result = least(x, operands[1], 0); return true;
    case GlslSMin: *result = least(x, operands[1], sign); return true;
    case GlslUMax: *result = greatest(x, operands[1], 0); return true;
    case GlslSMax: *result = greatest(x, operands[1], sign); return true;
    case GlslUClamp: return clamp(operands, 0, result);
    case GlslSClamp: return clamp(operands, sign, result);
    case GlslFindILsb: *result = x ? trailing_zeros(x) : UINT64_MAX; return true;
    case GlslFindUMsb: *result = (uint64_t)bit_length(x) - 1; return true;
    case GlslFindSMsb: *result = (uint64_t)bit_length(x & sign ? ~x & width_mask(width) : x) - 1; return true;
    default:
        if (!is_integer_compare(opcode)) return false;
        *result = (relation_tested_by(opcode) & relate_integers(x, operands[1], width)) != 0;
        return true;
    }
}

bool evaluate_integer(Opcode opcode, uint32_t width, const uint64_t *operands, uint64_t *result) {
    if (!compute(opcode, width, operands, result)) return false;
    *result &= width_mask(width);
    return true;
}

void evaluate_integer_lane(Evaluation *evaluation, uint32_t lane) {
    uint64_t operands[MAX_EVALUATED_OPERANDS] = {0}, result = 0;
    for (uint32_t i = 0; i < evaluation->operand_count; i++) operands[i] = operand_bits(evaluation, i, lane);
    require(evaluation, compute(evaluation->opcode, evaluation->source->width, operands, &result));
    evaluation->result[lane] = result & width_mask(evaluation->target->width);
}

static uint64_t high_product(uint64_t a, uint64_t b, uint32_t width) {
    if (width < 64) return a * b >> width;
    uint64_t a_low = (uint32_t)a, a_high = a >> 32, b_low = (uint32_t)b, b_high = b >> 32;
    uint64_t middle = a_high * b_low + (a_low * b_low >> 32);
    return a_high * b_high + (middle >> 32) + ((a_low * b_high + (uint32_t)middle) >> 32);
}

void evaluate_integer_pair(Evaluation *evaluation, uint32_t lane) {
    uint32_t width = evaluation->source->width;
    uint64_t a = operand_bits(evaluation, 0, lane), b = operand_bits(evaluation, 1, lane);
    uint64_t mask = width_mask(width), low = a * b, high = high_product(a, b, width);
    if (evaluation->opcode == OpIAddCarry) {
        low = a + b;
        high = (low & mask) < a;
    } else if (evaluation->opcode == OpISubBorrow) {
        low = a - b;
        high = a < b;
    } else if (evaluation->opcode == OpSMulExtended) {
        high -= (a & sign_bit(width) ? b : 0) + (b & sign_bit(width) ? a : 0);
    }
    evaluation->result[lane] = low & mask;
    evaluation->result[(evaluation->source->lanes + lane) % MAX_LANES] = high & mask;
}
