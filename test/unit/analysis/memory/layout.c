/* Byte layout, as declared and by rule. */
#include "analysis/memory/layout.h"

#include "unit/fixture.h"

static Module *load_block(void) {
    return load_text(
        SHADER(.annotations = "OpMemberDecorate %block 0 Offset 0  OpMemberDecorate %block 1 Offset 16 "
                              "OpMemberDecorate %block 1 MatrixStride 16  OpMemberDecorate %block 1 ColMajor "
                              "OpMemberDecorate %block 2 Offset 48  OpMemberDecorate %block 2 MatrixStride 8 "
                              "OpMemberDecorate %block 2 RowMajor  OpMemberDecorate %block 3 Offset 80 "
                              "OpMemberDecorate %block 4 Offset 112  OpDecorate %two_vec3 ArrayStride 16 "
                              "OpDecorate %floats ArrayStride 4",
               .globals =
                   "%two_vec3 = OpTypeArray %vec3 %two  %floats = OpTypeRuntimeArray %float "
                   "%block = OpTypeStruct %float %mat2x3 %mat2x3 %two_vec3 %floats "
                   "%two_floats = OpTypeArray %float %two  %mixed = OpTypeStruct %float %vec3 %vec2 %vec3"));
}

static TypeId type_named(const Module *module, const char *name) {
    return declared_type(module, inst_named(module, name));
}

static void paths_cover_their_bytes(void) {
    static const struct {
        uint32_t path[3], length, start, end;
    } CASES[] = {
        {{0}, 1, 0, 4},           {{1}, 1, 16, 44},        {{1, 1}, 2, 32, 44},    {{1, 1, 2}, 3, 40, 44},
        {{2}, 1, 48, 72},         {{2, 1}, 2, 52, 72},     {{2, 0, 1}, 3, 56, 60}, {{3}, 1, 80, 108},
        {{3, 1, 1}, 3, 100, 104}, {{4, 100}, 2, 512, 516},
    };
    Module *module = load_block();
    for (uint32_t i = 0; i < COUNT_OF(CASES); i++) {
        ByteRange range;
        assert_true(
            find_byte_range(module, type_named(module, "block"), CASES[i].path, CASES[i].length, &range));
        assert_int_equal(range.start, CASES[i].start);
        assert_int_equal(range.end, CASES[i].end);
    }
}

static void some_paths_have_no_range(void) {
    Module *module = load_block();
    TypeId block = type_named(module, "block");
    ByteRange range;
    assert_false(find_byte_range(module, block, NULL, 0, &range));
    assert_false(find_byte_range(module, block, (uint32_t[]){4}, 1, &range));
    assert_false(find_byte_range(module, block, (uint32_t[]){3, 2}, 2, &range));
    assert_false(find_byte_range(module, type_named(module, "pair"), (uint32_t[]){1}, 1, &range));
}

static void rules_give_sizes(void) {
    static const struct {
        const char *type;
        bool is_row_major;
        uint32_t sizes[4]; /* in the order of LayoutRules */
    } CASES[] = {
        {"vec3", false, {12, 12, 12, 12}},   {"two_floats", false, {32, 8, 8, 20}},
        {"mat2x3", false, {32, 32, 24, 28}}, {"mat2x3", true, {48, 24, 24, 40}},
        {"pair", false, {16, 8, 8, 8}},      {"mixed", false, {64, 64, 36, 44}},
    };
    Module *module = load_block();
    for (LayoutRules rules = LAYOUT_STD140; rules <= LAYOUT_HLSL_CBUFFER; rules++) {
        Packing packing = pack_types(module, rules);
        for (uint32_t i = 0; i < COUNT_OF(CASES); i++)
            assert_int_equal(
                footprint_of(&packing, type_named(module, CASES[i].type), CASES[i].is_row_major).size,
                CASES[i].sizes[rules]);
    }
}

static TypeId float_to_uint(Module *module, TypeId type, const void *unused) {
    (void)unused;
    return type_at(module, type)->kind == TYPE_FLOAT ? int_type(module, 32, false) : NO_TYPE;
}

static void a_rewritten_type_keeps_its_layout(void) {
    Module *module = load_block();
    TypeRewriter rewriter = {module, float_to_uint, NULL, new_map(module)};
    TypeId before = type_named(module, "two_vec3"), after = rewrite_type(&rewriter, before);
    assert_int_equal(type_at(module, after)->element, vector_type(module, int_type(module, 32, false), 3));
    assert_int_equal(array_stride(module, after), 16);
    assert_int_equal(type_at(module, before)->element, type_named(module, "vec3"));
    assert_int_equal(rewrite_type(&rewriter, before), after);
    assert_int_equal(rewrite_type(&rewriter, type_named(module, "uint_ptr")), type_named(module, "uint_ptr"));
}

TEST_GROUP(layout, UNIT_TEST(paths_cover_their_bytes), UNIT_TEST(some_paths_have_no_range),
           UNIT_TEST(rules_give_sizes), UNIT_TEST(a_rewritten_type_keeps_its_layout))
