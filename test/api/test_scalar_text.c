/* The values that --specialize takes, at the edges of each type. */
#include "api/scalar_text.h"

#include <cmocka.h>

static const Type BOOL = {TYPE_BOOL, .width = 1}, UINT8 = {TYPE_INT, .width = 8},
                  UINT64 = {TYPE_INT, .width = 64}, INT8 = {TYPE_INT, .width = 8, .is_signed = true},
                  INT64 = {TYPE_INT, .width = 64, .is_signed = true}, HALF = {TYPE_FLOAT, .width = 16},
                  FLOAT = {TYPE_FLOAT, .width = 32}, DOUBLE = {TYPE_FLOAT, .width = 64},
                  BFLOAT = {TYPE_EXOTIC, .width = 16};

typedef struct Spelling {
    const Type *type;
    const char *text;
    uint64_t bits;
} Spelling;

static const Spelling TAKEN[] = {{&BOOL, "true", 1},
                                 {&BOOL, "0", 0},
                                 {&UINT8, "255", 255},
                                 {&UINT8, "010", 10},
                                 {&UINT8, "0xFf", 255},
                                 {&INT8, "-128", 0x80},
                                 {&INT8, "+127", 127},
                                 {&INT8, "0xff", 255},
                                 {&UINT64, "18446744073709551615", UINT64_MAX},
                                 {&INT64, "-9223372036854775808", UINT64_C(1) << 63},
                                 {&FLOAT, "1", 0x3f800000},
                                 {&FLOAT, "-0.0", 0x80000000},
                                 {&FLOAT, ".5", 0x3f000000},
                                 {&FLOAT, "0.1", 0x3dcccccd},
                                 {&FLOAT, "1.25E+2", 0x42fa0000},
                                 {&FLOAT, "0x1.8p1", 0x40400000},
                                 {&FLOAT, "1e-45", 1},
                                 {&FLOAT, "-inf", 0xff800000},
                                 {&FLOAT, "nan", 0x7fc00000},
                                 /* Just above a tie, which rounding through a double would lose. */
                                 {&FLOAT, "1.00000005960464477539062500001", 0x3f800001},
                                 {&DOUBLE, "0.1", 0x3fb999999999999a},
                                 {&HALF, "65504", 0x7bff},
                                 {&HALF, "-1.5", 0xbe00},
                                 {&HALF, "6e-8", 1},
                                 {&BFLOAT, "bits0x3f80", 0x3f80},
                                 {&INT8, "bits0xffffff80", 0x80},
                                 {&BOOL, "bits0x100", 1}};

static const Spelling REFUSED[] = {{&BOOL, "2", 0},      {&BOOL, "", 0},
                                   {&UINT8, "256", 0},   {&UINT8, "-1", 0},
                                   {&UINT8, "0x100", 0}, {&UINT8, "1.0", 0},
                                   {&UINT8, "", 0},      {&UINT8, "0x", 0},
                                   {&UINT8, "1a", 0},    {&UINT8, "true", 0},
                                   {&INT8, "128", 0},    {&INT8, "-129", 0},
                                   {&INT8, "-", 0},      {&UINT64, "18446744073709551616", 0},
                                   {&FLOAT, "1e39", 0},  {&FLOAT, "1,5", 0},
                                   {&FLOAT, "1.2.3", 0}, {&FLOAT, "1e", 0},
                                   {&FLOAT, ".", 0},     {&FLOAT, "0x3f800000", 0},
                                   {&HALF, "65520", 0},  {&DOUBLE, "1e309", 0},
                                   {&BFLOAT, "1", 0},    {&BFLOAT, "bits0x", 0}};

static void values_that_fit_give_their_bits(void **state) {
    (void)state;
    for (const Spelling *each = TAKEN; each < TAKEN + COUNT_OF(TAKEN); each++) {
        uint64_t bits = 0;
        if (!parse_scalar(each->text, each->type, each->type->width, &bits))
            fail_msg("'%s' is refused", each->text);
        assert_int_equal(bits, each->bits);
    }
}

static void other_values_are_refused(void **state) {
    (void)state;
    for (const Spelling *each = REFUSED; each < REFUSED + COUNT_OF(REFUSED); each++) {
        uint64_t bits = 0;
        if (parse_scalar(each->text, each->type, each->type->width, &bits))
            fail_msg("'%s' is taken", each->text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(values_that_fit_give_their_bits),
                                       cmocka_unit_test(other_values_are_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
