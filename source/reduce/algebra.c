/* Applies the rules of the .rules files, and the algebra that is plain C.
 *
 *     y = (x + 3) - 1;    ->    y = x + 2;
 */
#include "reduce/algebra.h"

#include "reduce/reducers.h"

typedef struct Algebra {
    Match match;
    IdMap *first_divisions; /* null unless reciprocals may be used */
} Algebra;

typedef enum Treatment {
    NO_TREATMENT,
    IGNORES_SIGNS,
    TAKES_INDEXES,
    BITCAST,
    INTEGER_CONVERSION,
    FLOAT_CONVERSION,
    SCALING,
    DOT,
    MATRIX_PRODUCT,
    GEOMETRY,
    DIVISION
} Treatment;

/* clang-format off */
static const uint8_t TREATMENTS[OPCODE_COUNT] = {
    [OpSNegate] = IGNORES_SIGNS, [OpIAdd] = IGNORES_SIGNS, [OpISub] = IGNORES_SIGNS, [OpIMul] = IGNORES_SIGNS,
    [OpSDiv] = IGNORES_SIGNS, [OpSRem] = IGNORES_SIGNS, [OpSMod] = IGNORES_SIGNS, [OpNot] = IGNORES_SIGNS,
    [OpBitwiseAnd] = IGNORES_SIGNS, [OpBitwiseOr] = IGNORES_SIGNS, [OpBitwiseXor] = IGNORES_SIGNS,
    [OpShiftLeftLogical] = IGNORES_SIGNS, [OpShiftRightLogical] = IGNORES_SIGNS,
    [OpShiftRightArithmetic] = IGNORES_SIGNS, [OpBitCount] = IGNORES_SIGNS, [OpIEqual] = IGNORES_SIGNS,
    [OpINotEqual] = IGNORES_SIGNS, [OpULessThan] = IGNORES_SIGNS, [OpULessThanEqual] = IGNORES_SIGNS,
    [OpUGreaterThan] = IGNORES_SIGNS, [OpUGreaterThanEqual] = IGNORES_SIGNS, [OpSLessThan] = IGNORES_SIGNS,
    [OpSLessThanEqual] = IGNORES_SIGNS, [OpSGreaterThan] = IGNORES_SIGNS, [OpSGreaterThanEqual] = IGNORES_SIGNS,
    [OpConvertSToF] = IGNORES_SIGNS, [OpConvertUToF] = IGNORES_SIGNS,
    [OpAccessChain] = TAKES_INDEXES, [OpInBoundsAccessChain] = TAKES_INDEXES,
    [OpBitcast] = BITCAST, [OpUConvert] = INTEGER_CONVERSION, [OpSConvert] = INTEGER_CONVERSION,
    [OpFConvert] = FLOAT_CONVERSION,
    [OpVectorTimesScalar] = SCALING, [OpMatrixTimesScalar] = SCALING, [OpDot] = DOT,
    [OpMatrixTimesVector] = MATRIX_PRODUCT, [OpVectorTimesMatrix] = MATRIX_PRODUCT,
    [OpMatrixTimesMatrix] = MATRIX_PRODUCT,
    [GlslLength] = GEOMETRY, [GlslNormalize] = GEOMETRY, [GlslSqrt] = GEOMETRY,
    [OpFDiv] = DIVISION,
};
/* clang-format on */

static void *begin_algebra(Reduction *reduction) {
    Module *module = reduction->module;
    Algebra *algebra = NEW_ARRAY(module->scratch, Algebra, 1);
    algebra->match = new_match(reduction);
    algebra->first_divisions = algebra->match.is_fast ? new_map(module) : NULL;
    return algebra;
}

static InstId treat(Algebra *algebra, Treatment treatment) {
    Match *match = &algebra->match;
    switch (treatment) {
    case IGNORES_SIGNS: return drop_sign_casts(match, 0);
    case TAKES_INDEXES: return drop_sign_casts(match, FIRST_CHAIN_INDEX);
    case BITCAST: return fold_bitcast(match);
    case INTEGER_CONVERSION: return fold_integer_conversion(match);
    case FLOAT_CONVERSION: return fold_float_conversion(match);
    case SCALING: return fold_scaling(match);
    case DOT: return fold_dot(match);
    case MATRIX_PRODUCT: return fold_matrix_product(match);
    case GEOMETRY: return fold_geometry(match);
    default: return algebra->first_divisions ? share_reciprocal(match, algebra->first_divisions) : NO_INST;
    }
}

static InstId reduce_algebra(Reduction *reduction, void *state, InstId id) {
    Algebra *algebra = state;
    const Inst *inst = inst_at(reduction->module, id);
    Matcher *matcher = RULE_MATCHERS[inst->opcode];
    Treatment treatment = (Treatment)TREATMENTS[inst->opcode];
    begin_match(&algebra->match, id);
    InstId answer = matcher ? matcher(&algebra->match, inst) : NO_INST;
    return answer || !treatment ? answer : treat(algebra, treatment);
}

static bool has_rules(Opcode opcode) { return RULE_MATCHERS[opcode] || TREATMENTS[opcode]; }
static bool needs_cast(Opcode opcode) { return TREATMENTS[opcode] == TAKES_INDEXES; }
static bool is_cast(Opcode opcode) { return opcode == OpBitcast; }

const Reducer ALGEBRA_REDUCER = {.reduce = reduce_algebra,
                                 .begin_sweep = begin_algebra,
                                 .concerns = has_rules,
                                 .needs_trigger = needs_cast,
                                 .is_trigger = is_cast,
                                 .dependency = DEPENDS_ON_OPERANDS};
