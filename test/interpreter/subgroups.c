/* Convergent operations: those of subgroups and quads, and derivatives. */
#include <math.h>
#include <spirv/unified1/GLSL.std.450.h>

#include "real.h"

/* The active invocations of one subgroup. */
typedef struct {
    uint32_t base, mask;
} Group;

/* The group of the lane at this position of the list. */
static Group group_at(const Lanes *lanes, uint32_t position, uint32_t size) {
    Group group = {lanes->items[position] / size * size, 0};
    for (uint32_t i = position < size ? 0 : position - size; i < lanes->count && i < position + size; i++)
        if (lanes->items[i] - group.base < size) group.mask |= 1u << (lanes->items[i] - group.base);
    return group;
}

bool is_quad_whole(const Lanes *lanes, uint32_t position) {
    return group_at(lanes, position, QUAD).mask == 0xf;
}

void converge(Machine *m, const Lanes *lanes, uint32_t group_size) {
    /* The optimizer may rewrite the arithmetic of cooperative matrices, so all of it counts as one opcode. */
    const Type *type = m->current->type;
    SpvOp opcode = type && type->is_cooperative ? SpvOpTypeCooperativeMatrixKHR : m->current->opcode;
    for (uint32_t i = 0; i < lanes->count; i++) {
        if (i > 0 && lanes->items[i] / group_size == lanes->items[i - 1] / group_size) continue;
        Group group = group_at(lanes, i, group_size);
        uint64_t key = (uint64_t)group.base << 32 | group.mask;
        if (!m->original)
            table_insert(m, &m->trace->convergent, opcode, key);
        else if (!table_find(&m->original->convergent, opcode, key))
            stop(m, FAULT_CONVERGENCE,
                 "runs a convergent operation with a new set of invocations, mask 0x%02x from %u", group.mask,
                 group.base);
    }
}

/* ---- Reductions and scans ---- */

typedef struct {
    uint32_t operation;
    enum { ZERO, ONE, ALL_ONES, LARGEST, SMALLEST } identity;
} Reduction;

static Reduction reduction_of(SpvOp opcode) {
    switch (opcode) {
    case SpvOpGroupNonUniformIAdd: return (Reduction){SpvOpIAdd, ZERO};
    case SpvOpGroupNonUniformFAdd: return (Reduction){SpvOpFAdd, ZERO};
    case SpvOpGroupNonUniformIMul: return (Reduction){SpvOpIMul, ONE};
    case SpvOpGroupNonUniformFMul: return (Reduction){SpvOpFMul, ONE};
    case SpvOpGroupNonUniformSMin: return (Reduction){GLSL + GLSLstd450SMin, LARGEST};
    case SpvOpGroupNonUniformUMin: return (Reduction){GLSL + GLSLstd450UMin, ALL_ONES};
    case SpvOpGroupNonUniformFMin: return (Reduction){GLSL + GLSLstd450FMin, LARGEST};
    case SpvOpGroupNonUniformSMax: return (Reduction){GLSL + GLSLstd450SMax, SMALLEST};
    case SpvOpGroupNonUniformUMax: return (Reduction){GLSL + GLSLstd450UMax, ZERO};
    case SpvOpGroupNonUniformFMax: return (Reduction){GLSL + GLSLstd450FMax, SMALLEST};
    case SpvOpGroupNonUniformBitwiseAnd:
    case SpvOpGroupNonUniformLogicalAnd: return (Reduction){SpvOpBitwiseAnd, ALL_ONES};
    case SpvOpGroupNonUniformBitwiseOr:
    case SpvOpGroupNonUniformLogicalOr: return (Reduction){SpvOpBitwiseOr, ZERO};
    case SpvOpGroupNonUniformBitwiseXor:
    case SpvOpGroupNonUniformLogicalXor: return (Reduction){SpvOpBitwiseXor, ZERO};
    default: return (Reduction){0};
    }
}

static Cell identity_of(Reduction reduction, const Type *type) {
    uint64_t sign = UINT64_C(1) << (type->width - 1);
    const uint64_t integers[] = {0, 1, low_bits(UINT64_MAX, type->width), sign - 1, sign};
    const double floats[] = {0, 1, NAN, INFINITY, -INFINITY};
    return integer_cell(type->is_float ? encode_float(floats[reduction.identity], type->width)
                                       : integers[reduction.identity],
                        0);
}

/* The lanes whose values a group operation gives to this one. */
static uint32_t contributors(uint32_t kind, uint32_t own, uint64_t cluster) {
    if (kind == SpvGroupOperationInclusiveScan) return (2u << own) - 1;
    if (kind == SpvGroupOperationExclusiveScan) return (1u << own) - 1;
    if (kind != SpvGroupOperationClusteredReduce || cluster == 0 || cluster > SUBGROUP) cluster = SUBGROUP;
    return ((1u << cluster) - 1) << own / cluster * cluster;
}

static void reduce(Machine *m, const Instruction *inst, Group group, uint32_t lane) {
    const Type *type = inst->type;
    Reduction reduction = reduction_of(inst->opcode);
    uint32_t mask = group.mask & contributors(inst->operands[1], lane - group.base,
                                              inst->count > 3 ? operand(m, inst, 3, lane)->bits : 0);
    for (uint32_t i = 0; i < type->cells; i++) {
        Cell total = identity_of(reduction, type);
        for (uint32_t other = 0; other < SUBGROUP; other++) {
            if (!(mask >> other & 1)) continue;
            Cell value = operand(m, inst, 2, group.base + other)[i];
            if (!(mask & ((1u << other) - 1)))
                total = value;
            else if (type->is_float)
                total = from_real(real_binary(format_of(m, type), reduction.operation,
                                              to_real(total, type->width), to_real(value, type->width)),
                                  type->width);
            else
                total = integer_operation(reduction.operation, type->width, total, value);
        }
        result_of(m, inst, lane)[i] = total;
    }
}

/* ---- Votes, ballots and shuffles ---- */

static uint32_t lowest_lane(uint32_t mask) {
    return (uint32_t)integer_operation(GLSL + GLSLstd450FindILsb, 32, integer_cell(mask, 0), (Cell){0}).bits;
}

static Cell ballot(Machine *m, uint32_t predicate, Group group) {
    Cell votes = {0};
    for (uint32_t other = 0; other < SUBGROUP; other++) {
        if (!(group.mask >> other & 1)) continue;
        const Cell *vote = value_of(m, predicate, group.base + other);
        votes = integer_cell(votes.bits | vote->bits << other, votes.flags | vote->flags);
    }
    return votes;
}

static Cell all_equal(Machine *m, uint32_t id, Group group, uint32_t lane) {
    const Type *type = m->ids[id].type;
    Cell result = integer_cell(1, 0);
    for (uint32_t other = 0; other < SUBGROUP; other++) {
        for (uint32_t i = 0; group.mask >> other & 1 && i < type->cells; i++) {
            Cell a = value_of(m, id, lane)[i], b = value_of(m, id, group.base + other)[i];
            bool is_equal = type->is_float
                                ? decode_float(a.bits, type->width) == decode_float(b.bits, type->width)
                                : a.bits == b.bits;
            result = integer_cell(result.bits && is_equal, result.flags | bits_of(b).flags);
        }
    }
    return result;
}

static void read_lane(Machine *m, const Instruction *inst, uint32_t value, Group group, uint32_t lane,
                      Cell source) {
    Cell *result = result_of(m, inst, lane);
    bool is_active = source.bits < SUBGROUP && group.mask >> source.bits & 1;
    for (uint32_t i = 0; i < inst->type->cells; i++) {
        result[i] = is_active ? value_of(m, value, group.base + (uint32_t)source.bits)[i] : UNDEFINED_CELL;
        result[i].flags |= source.flags & UNKNOWN;
    }
}

/* The lane that a shuffle reads, given its last operand. */
static uint64_t shuffle_source(SpvOp opcode, uint64_t own, uint64_t argument) {
    switch (opcode) {
    case SpvOpGroupNonUniformShuffleXor: return own ^ argument;
    case SpvOpGroupNonUniformShuffleUp: return own - argument;
    case SpvOpGroupNonUniformShuffleDown: return own + argument;
    case SpvOpGroupNonUniformQuadBroadcast: return argument < QUAD ? own / QUAD * QUAD + argument : NONE;
    case SpvOpGroupNonUniformQuadSwap: return own ^ (argument + 1);
    case SpvOpGroupNonUniformRotateKHR: return (own + argument) % SUBGROUP;
    default: return argument;
    }
}

/* Reads no other lane. */
static void inspect_ballot(Machine *m, const Instruction *inst, uint32_t lane) {
    uint32_t own = lane % SUBGROUP;
    bool counts = inst->opcode == SpvOpGroupNonUniformBallotBitCount;
    Cell votes = *operand(m, inst, counts ? 2 : 1, lane), *result = result_of(m, inst, lane);
    votes.bits &= contributors(counts ? inst->operands[1] : SpvGroupOperationReduce, own, 0);
    if (counts) {
        *result = integer_operation(SpvOpBitCount, 32, votes, votes);
    } else if (inst->opcode >= SpvOpGroupNonUniformBallotFindLSB) {
        uint32_t find =
            inst->opcode == SpvOpGroupNonUniformBallotFindLSB ? GLSLstd450FindILsb : GLSLstd450FindUMsb;
        *result = votes.bits ? integer_operation(GLSL + find, 32, votes, votes) : UNDEFINED_CELL;
    } else {
        Cell index = inst->count > 2 ? *operand(m, inst, 2, lane) : integer_cell(own, 0);
        *result = index.bits < SUBGROUP
                      ? integer_cell(votes.bits >> index.bits & 1, votes.flags | index.flags)
                      : UNDEFINED_CELL;
    }
}

static bool communicate(Machine *m, const Instruction *inst, Group group, uint32_t lane) {
    Cell *result = result_of(m, inst, lane), cell;
    uint32_t own = lane - group.base, last = inst->count ? inst->operands[inst->count - 1] : 0;
    switch (inst->opcode) {
    case SpvOpGroupNonUniformElect: *result = integer_cell(own == lowest_lane(group.mask), 0); return true;
    case SpvOpGroupNonUniformAll:
    case SpvOpSubgroupAllKHR:
        cell = ballot(m, last, group);
        *result = integer_cell(cell.bits == group.mask, cell.flags);
        return true;
    case SpvOpGroupNonUniformAny:
    case SpvOpSubgroupAnyKHR:
        cell = ballot(m, last, group);
        *result = integer_cell(cell.bits != 0, cell.flags);
        return true;
    case SpvOpGroupNonUniformAllEqual:
    case SpvOpSubgroupAllEqualKHR: *result = all_equal(m, last, group, lane); return true;
    case SpvOpGroupNonUniformBallot:
    case SpvOpSubgroupBallotKHR: *result = ballot(m, last, group); return true;
    case SpvOpGroupNonUniformBroadcastFirst:
    case SpvOpSubgroupFirstInvocationKHR:
        read_lane(m, inst, last, group, lane, integer_cell(lowest_lane(group.mask), 0));
        return true;
    case SpvOpGroupNonUniformRotateKHR:
        if (inst->count > 3) return false;
        /* fall through */
    case SpvOpGroupNonUniformBroadcast:
    case SpvOpSubgroupReadInvocationKHR:
    case SpvOpGroupNonUniformShuffle:
    case SpvOpGroupNonUniformShuffleXor:
    case SpvOpGroupNonUniformShuffleUp:
    case SpvOpGroupNonUniformShuffleDown:
    case SpvOpGroupNonUniformQuadBroadcast:
    case SpvOpGroupNonUniformQuadSwap:
        cell = *value_of(m, last, lane);
        cell.bits = shuffle_source(inst->opcode, own, cell.bits);
        read_lane(m, inst, inst->operands[inst->count - 2], group, lane, cell);
        return true;
    default:
        if (!reduction_of(inst->opcode).operation) return false;
        reduce(m, inst, group, lane);
        return true;
    }
}

/* ---- Derivatives ---- */

static Real difference(Machine *m, const Instruction *inst, uint32_t lane, uint32_t axis,
                       uint32_t component) {
    Format format = format_of(m, inst->type);
    if (inst->opcode >= SpvOpDPdxCoarse) lane -= lane % QUAD;
    return real_binary(format, SpvOpFSub, to_real(operand(m, inst, 0, lane | axis)[component], format.width),
                       to_real(operand(m, inst, 0, lane & ~axis)[component], format.width));
}

static Cell derivative(Machine *m, const Instruction *inst, uint32_t lane, uint32_t component) {
    enum { ALONG_X = 1, ALONG_Y = 2, BOTH = 3 }; /* The opcodes come in threes, in this order. */
    Format format = format_of(m, inst->type);
    uint32_t axis = 1 + (inst->opcode - SpvOpDPdx) % 3;
    if (axis != BOTH) return from_real(difference(m, inst, lane, axis, component), format.width);
    Real x = real_unary(format, GLSL + GLSLstd450FAbs, difference(m, inst, lane, ALONG_X, component));
    Real y = real_unary(format, GLSL + GLSLstd450FAbs, difference(m, inst, lane, ALONG_Y, component));
    return from_real(real_binary(format, SpvOpFAdd, x, y), format.width);
}

bool execute_subgroup(Machine *m, const Instruction *inst, const Lanes *lanes) {
    if (!inst->type) return false;
    if (inst->opcode >= SpvOpGroupNonUniformInverseBallot &&
        inst->opcode <= SpvOpGroupNonUniformBallotFindMSB) {
        FOR_EACH (lane, lanes) inspect_ballot(m, inst, lane);
        return true;
    }
    bool is_derivative = inst->opcode >= SpvOpDPdx && inst->opcode <= SpvOpFwidthCoarse;
    for (uint32_t at = 0; at < lanes->count; at++) {
        uint32_t lane = lanes->items[at];
        if (is_derivative) {
            for (uint32_t i = 0; i < inst->type->cells; i++)
                result_of(m, inst, lane)[i] =
                    is_quad_whole(lanes, at) ? derivative(m, inst, lane, i) : UNDEFINED_CELL;
        } else if (!communicate(m, inst, group_at(lanes, at, SUBGROUP), lane)) {
            return false;
        }
    }
    converge(m, lanes, is_derivative ? QUAD : SUBGROUP);
    return true;
}
