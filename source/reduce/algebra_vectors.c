/* The algebra of vectors and matrices of floats, and the reciprocal that divisions share.
 *
 *     dot(v, vec3(0, 1, 0))    ->    v.y              mat3(1) * v    ->    v
 */
#include "reduce/algebra.h"

#include "analysis/constant/evaluate.h"
#include "analysis/constant/float_bits.h"

enum {
    /* What it takes for a product with zero to vanish. */
    MAY_DROP_ZEROS = MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_INFINITY | MAY_IGNORE_ZERO_SIGN,
    MAY_USE_REALS = MAY_DROP_ZEROS | MAY_REASSOCIATE
};

static bool is_zero(Kind kind) { return kind == KIND_ZERO || kind == KIND_MINUS_ZERO; }

static InstId zero_if_allowed(Match *match) {
    if (!COMMIT_MATCH(match, MAY_DROP_ZEROS, match->root)) return NO_INST;
    return make_null(match->module, type_id_of(match->module, match->root));
}

InstId fold_scaling(Match *match) {
    Module *module = match->module;
    InstId root = match->root, scaled = left_operand(module, root), factor = right_operand(module, root);
    Kind kind = kind_of(module, factor), scaled_kind = kind_of(module, scaled);
    if (kind == KIND_ONE) return COMMIT_MATCH(match, MAY_ASSUME_IEEE, root) ? scaled : NO_INST;
    if (is_zero(kind) || is_zero(scaled_kind)) return zero_if_allowed(match);
    if (opcode_of(module, root) != OpVectorTimesScalar) return NO_INST;
    if (kind == KIND_MINUS_ONE)
        return COMMIT_MATCH(match, MAY_ASSUME_IEEE, root) ? REWRITE_ROOT(match, OpFNegate, scaled) : NO_INST;
    if (scaled_kind == KIND_ONE && COMMIT_MATCH(match, MAY_ASSUME_IEEE, root))
        return build_broadcast(&match->reduction->builder, factor, match->lanes);

    TypeId scalar = type_id_of(module, factor);
    if (scaled_kind == OpFNegate && (kind == OpFNegate || kind >= KIND_CONSTANT) &&
        (kind == OpFNegate || use_count(module, scaled) <= 1) &&
        COMMIT_MATCH(match, MAY_ASSUME_IEEE, root, scaled)) {
        InstId negated = BUILD_PART(match, OpFNegate, scalar, factor);
        return REWRITE_ROOT(match, OpVectorTimesScalar, sole_operand(module, scaled), negated);
    }
    if (scaled_kind == OpVectorTimesScalar && dies_with(module, scaled, root) &&
        COMMIT_MATCH(match, MAY_USE_REALS, root, scaled)) {
        InstId product = BUILD_PART(match, OpFMul, scalar, right_operand(module, scaled), factor);
        return REWRITE_ROOT(match, OpVectorTimesScalar, left_operand(module, scaled), product);
    }
    return NO_INST;
}

enum { NOT_A_UNIT = MAX_LANES };

/* The one lane that holds 1 where all others hold 0. */
static uint32_t unit_lane(const uint64_t *lanes, uint32_t count, uint32_t width) {
    uint32_t unit = NOT_A_UNIT;
    for (uint32_t lane = 0; lane < count; lane++) {
        if (!float_magnitude(lanes[lane], width)) continue;
        if (unit != NOT_A_UNIT || decode_float(lanes[lane], width) != 1) return NOT_A_UNIT;
        unit = lane;
    }
    return unit;
}

/* A unit vector picks a lane of a vector, or a column of a matrix. */
static InstId pick_by_unit(Match *match, InstId composite, InstId weights) {
    const Module *module = match->module;
    uint64_t lanes[MAX_LANES];
    if (!is_constant(module, weights) || !constant_lanes(module, weights, lanes)) return NO_INST;
    if (is_zero(kind_of(module, weights))) return zero_if_allowed(match);
    uint32_t lane = unit_lane(lanes, type_of(module, weights)->lanes, type_of(module, weights)->width);
    if (lane == NOT_A_UNIT || type_of(module, composite)->element != type_id_of(module, match->root) ||
        !COMMIT_MATCH(match, MAY_DROP_ZEROS, match->root))
        return NO_INST;
    return build_extract(&match->reduction->builder, composite, &lane, 1);
}

InstId fold_dot(Match *match) {
    InstId left = left_operand(match->module, match->root), right = right_operand(match->module, match->root);
    InstId answer = pick_by_unit(match, left, right);
    return answer ? answer : pick_by_unit(match, right, left);
}

static bool is_identity(const Module *module, InstId id) {
    Constant matrix;
    const Type *type = type_of(module, id);
    if (!is_constant(module, id) || type->kind != TYPE_MATRIX || !read_constant(module, id, &matrix))
        return false;
    uint32_t rows = type_at(module, type->element)->lanes;
    for (uint32_t column = 0; column < type->length; column++)
        if (unit_lane(&matrix.lanes[(size_t)column * rows], rows, type->width) != column) return false;
    return rows == type->length;
}

InstId fold_matrix_product(Match *match) {
    const Module *module = match->module;
    InstId root = match->root, left = left_operand(module, root), right = right_operand(module, root);
    InstId other = is_identity(module, left) ? right : is_identity(module, right) ? left : NO_INST;
    if (other) return COMMIT_MATCH(match, MAY_DROP_ZEROS, root) ? other : NO_INST;
    return opcode_of(module, root) == OpMatrixTimesVector ? pick_by_unit(match, left, right) : NO_INST;
}

InstId fold_geometry(Match *match) {
    const Module *module = match->module;
    InstId root = match->root, inner = sole_operand(module, root);
    Opcode outer = opcode_of(module, root), opcode = opcode_of(module, inner);
    if (outer == GlslNormalize && opcode == GlslNormalize && COMMIT_MATCH(match, MAY_USE_REALS, root, inner))
        return inner;
    if (outer == GlslLength && opcode == OpFNegate && COMMIT_MATCH(match, MAY_ASSUME_IEEE, root, inner))
        return REWRITE_ROOT(match, GlslLength, sole_operand(module, inner));
    /* Each of these is how GLSL defines the other. */
    if (outer == GlslLength && opcode == OpFSub && dies_with(module, inner, root) &&
        COMMIT_MATCH(match, MAY_APPROXIMATE, root, inner))
        return REWRITE_ROOT(match, GlslDistance, left_operand(module, inner), right_operand(module, inner));
    if (outer == GlslSqrt && opcode == OpDot && left_operand(module, inner) == right_operand(module, inner) &&
        dies_with(module, inner, root) &&
        type_of(module, left_operand(module, inner))->scalar == type_id_of(module, root) &&
        COMMIT_MATCH(match, MAY_APPROXIMATE, root, inner))
        return REWRITE_ROOT(match, GlslLength, left_operand(module, inner));
    return NO_INST;
}

/* The scalar that is in every lane, or else the value itself. */
static InstId without_broadcast(const Module *module, InstId value) {
    if (opcode_of(module, value) != OpCompositeConstruct) return value;
    InstId scalar = constituent(module, value, 0);
    FOR_EACH_OPERAND (part, module, inst_at(module, value))
        if (part != scalar) return value;
    return type_of(module, scalar)->lanes == 1 ? scalar : value;
}

static void multiply_instead(Module *module, InstId division, InstId reciprocal) {
    TypeId type = type_id_of(module, division);
    InstId operands[] = {left_operand(module, division), reciprocal};
    Opcode opcode = type == type_id_of(module, reciprocal) ? OpFMul : OpVectorTimesScalar;
    rewrite_inst(module, division, &(InstForm){opcode, type, operands, 2, NULL, 0});
}

/* Makes a division that the sweep has passed, or is at, into a reciprocal and a product. */
static InstId split_division(Module *module, InstId division, InstId divisor) {
    TypeId type = type_id_of(module, divisor);
    uint64_t one = 0;
    encode_float(1, type_at(module, type)->width, ROUND_TO_NEAREST, &one);
    Builder builder = builder_before(module, division);
    InstId reciprocal = build_binary(&builder, OpFDiv, type, make_splat(module, type, one), divisor);
    multiply_instead(module, division, reciprocal);
    return reciprocal;
}

static bool is_reciprocal_of(const Module *module, InstId division, InstId divisor) {
    return kind_of(module, left_operand(module, division)) == KIND_ONE &&
           right_operand(module, division) == divisor && !is_relaxed(module, division);
}

/*     a / d; b / d;    ->    r = 1 / d; a * r; b * r;
 *
 * The lanes of a vector share a broadcast divisor in the same way. */
InstId share_reciprocal(Match *match, IdMap *first_divisions) {
    Module *module = match->module;
    InstId root = match->root, whole_divisor = right_operand(module, root);
    InstId divisor = without_broadcast(module, whole_divisor);
    if (is_constant(module, divisor) || is_undef(module, divisor) ||
        !COMMIT_MATCH(match, MAY_ASSUME_IEEE | MAY_USE_RECIPROCAL, root))
        return NO_INST;

    InstId earlier = (InstId)map_get(first_divisions, divisor), reciprocal;
    if (earlier && earlier != root && opcode_of(module, earlier) == OpFDiv &&
        without_broadcast(module, right_operand(module, earlier)) == divisor &&
        dominates(module, block_of(module, earlier), block_of(module, root))) {
        /* An equal division is left to value numbering. */
        if (left_operand(module, earlier) == left_operand(module, root)) return NO_INST;
        reciprocal =
            is_reciprocal_of(module, earlier, divisor) ? earlier : split_division(module, earlier, divisor);
        multiply_instead(module, root, reciprocal);
    } else if (divisor != whole_divisor) {
        reciprocal = split_division(module, root, divisor);
    } else {
        map_set(first_divisions, divisor, root);
        return NO_INST;
    }
    map_set(first_divisions, divisor, reciprocal);
    return root;
}
