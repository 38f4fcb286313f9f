/* The table of shape rules against spirv-val, for every operation and many types. */
#include "unit/fixture.h"

#include "ir/core/shape_rules.h"

static const char *const VALUES[] = {"true", "one", "minus", "half",   "v2", "v3", "v4",  "u2",
                                     "i2",   "b2",  "long",  "double", "m",  "m2", "m3x2"};

static Module *module_with_values(void) {
    return load_text(SHADER(
            .capabilities = "OpCapability Int64  OpCapability Float64",
            .globals =
                "%vec4 = OpTypeVector %float 4  %uvec2 = OpTypeVector %uint 2  %ivec2 = OpTypeVector %int 2 "
                "%bvec2 = OpTypeVector %bool 2  %ulong = OpTypeInt 64 0  %f64 = OpTypeFloat 64 "
                "%mat2 = OpTypeMatrix %vec2 2  %mat3x2 = OpTypeMatrix %vec2 3  %v4 = OpConstantNull %vec4 "
                "%u2 = OpConstantNull %uvec2  %i2 = OpConstantNull %ivec2  %b2 = OpConstantNull %bvec2 "
                "%long = OpConstantNull %ulong  %double = OpConstantNull %f64  %m2 = OpConstantNull %mat2 "
                "%m3x2 = OpConstantNull %mat3x2"));
}

/* Those that need no capability or stage of their own, and have no limit on widths that passes can ignore. */
static bool is_plain(Opcode opcode) {
    bool needs_kernel = (opcode >= OpIsFinite && opcode <= OpUnordered) || opcode == OpSatConvertSToU ||
                        opcode == OpSatConvertUToS;
    bool is_core = opcode <= OpBitCount && !needs_kernel;
    return has_shape_rule(opcode) && (is_core || (OPCODE_INFO[opcode].set == SET_GLSL && opcode != GlslIMix));
}

static bool is_wide(const Module *module, InstId value) { return type_of(module, value)->width == 64; }

/* Builds the operation from each pair of values that its rule takes. Later operands repeat the second. */
static uint32_t build_all_forms(Builder *builder, Opcode opcode, const InstId *values) {
    Module *module = builder->module;
    uint32_t built = 0;
    for (size_t i = 0; i < COUNT_OF(VALUES) * COUNT_OF(VALUES); i++) {
        InstId first = values[i / COUNT_OF(VALUES)], second = values[i % COUNT_OF(VALUES)];
        InstId operands[] = {first, second, second, second};
        if (opcode == OpBitFieldInsert || opcode == GlslRefract) operands[1] = first;
        if (opcode == OpVectorInsertDynamic) operands[2] = make_uint(module, 0);
        if ((OPCODE_INFO[opcode].set || opcode == OpQuantizeToF16) && is_wide(module, first) &&
            opcode != GlslUnpackDouble2x32)
            continue;
        TypeId types[MAX_SHAPED_OPERANDS];
        for (size_t k = 0; k < COUNT_OF(types); k++) types[k] = type_id_of(module, operands[k]);
        if (find_shape_fault(module, opcode, NO_TYPE, types).position != SHAPE_FAULT_IN_RESULT) continue;
        TypeId inferred = infer_result_type(module, opcode, operands);
        if (inferred && !find_shape_fault(module, opcode, inferred, types).relation) {
            assert_int_equal(type_id_of(module, build_operation(builder, opcode, operands)), inferred);
            built++;
        }
        for (size_t k = 0; k < COUNT_OF(VALUES); k++) {
            TypeId result = type_id_of(module, values[k]);
            if (result == inferred || find_shape_fault(module, opcode, result, types).relation) continue;
            build(builder, &(InstForm){opcode, result, operands, OPCODE_INFO[opcode].leading_ids, NULL, 0});
            built++;
        }
    }
    return built;
}

static void spirv_val_takes_all_that_the_rules_take(void) {
    Module *module = module_with_values();
    InstId values[COUNT_OF(VALUES)];
    for (size_t i = 0; i < COUNT_OF(VALUES); i++) values[i] = inst_named(module, VALUES[i]);
    Builder builder = builder_before_terminator(module, block_named(module, "entry"));
    for (Opcode opcode = OpNop; opcode < OPCODE_COUNT; opcode++) {
        const ShapeRule *rule = &SHAPE_RULES[opcode];
        bool has_two_results = rule->result == RELATION_PAIR || rule->result == RELATION_PAIR_WITH_INTS ||
                               opcode == GlslModf || opcode == GlslFrexp;
        if (is_plain(opcode) && !has_two_results && !build_all_forms(&builder, opcode, values))
            fail_msg("nothing fits %s", opcode_name(opcode));
    }
    assert_valid(module);
}

static void each_rule_has_the_operands_of_the_grammar(void) {
    for (Opcode opcode = OpNop; opcode < OPCODE_COUNT; opcode++) {
        if (!has_shape_rule(opcode)) continue;
        uint32_t count = 1;
        while (count < MAX_SHAPED_OPERANDS && SHAPE_RULES[opcode].others[count - 1]) count++;
        assert_int_equal(count, OPCODE_INFO[opcode].leading_ids);
        assert_int_equal(count, OPCODE_INFO[opcode].least_words);
    }
}

static TypeId inferred(Module *module, Opcode opcode, const char *left, const char *right) {
    return infer_result_type(module, opcode, (InstId[]){inst_named(module, left), inst_named(module, right)});
}

static void infers_result_types(void) {
    static const struct {
        Opcode opcode;
        const char *left, *right, *result;
    } CASES[] = {{OpIAdd, "minus", "one", "int"},
                 {OpULessThan, "u2", "i2", "bvec2"},
                 {OpDot, "v3", "v3", "float"},
                 {OpMatrixTimesVector, "m", "v2", "vec3"},
                 {OpVectorTimesMatrix, "v3", "m", "vec2"},
                 {OpMatrixTimesMatrix, "m2", "m3x2", "mat3x2"},
                 {OpOuterProduct, "v3", "v2", "mat2x3"},
                 {OpTranspose, "m", "m", "mat3x2"},
                 {GlslPackHalf2x16, "v2", "v2", "uint"},
                 {OpSelect, "true", "v3", "vec3"}};
    Module *module = module_with_values();
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_int_equal(inferred(module, CASES[i].opcode, CASES[i].left, CASES[i].right),
                         declared_type(module, inst_named(module, CASES[i].result)));
    assert_int_equal(inferred(module, OpFConvert, "half", "half"), NO_TYPE);
    assert_int_equal(inferred(module, OpLoad, "half", "half"), NO_TYPE);
}

static void knows_what_goes_lane_by_lane(void) {
    assert_true(is_component_wise(GlslFMix) && is_component_wise(OpSelect) &&
                is_component_wise(OpConvertSToF));
    assert_false(is_component_wise(GlslNormalize) || is_component_wise(OpDot) ||
                 is_component_wise(OpBitcast));
    assert_true(stays_scalar(OpVectorTimesScalar, 1) && stays_scalar(OpBitFieldInsert, 2));
    assert_false(stays_scalar(OpVectorTimesScalar, 0) || stays_scalar(OpBitFieldInsert, 1));
}

TEST_GROUP(shape_rules, UNIT_TEST(spirv_val_takes_all_that_the_rules_take),
           UNIT_TEST(each_rule_has_the_operands_of_the_grammar), UNIT_TEST(infers_result_types),
           UNIT_TEST(knows_what_goes_lane_by_lane))
