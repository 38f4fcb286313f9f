#include "pass/loop/expansion.h"

#include "analysis/module/legacy_glsl.h"

/* Terms that are added come first, so that the others can be subtracted. The constant comes last if it can.
 */
static const Term *leading_term(const Sum *sum) {
    FOR_EACH_TERM (term, sum)
        if (term->degree && term->coefficient < sign_bit(sum->width)) return term;
    return sum->terms;
}

static uint64_t magnitude_in(const Sum *sum, const Term *term) {
    return magnitude_of(sign_extend(term->coefficient, sum->width));
}

static InstId build_term(Builder *builder, const Evolution *evolution, const Term *term, uint64_t coefficient,
                         TypeId type) {
    if (!term->degree) return make_splat(builder->module, type, coefficient);
    InstId product = value_of_symbol(evolution, term->factors[0]);
    for (uint32_t i = 1; i < term->degree; i++)
        product = build_binary(builder, OpIMul, type, product, value_of_symbol(evolution, term->factors[i]));
    return coefficient == 1
               ? product
               : build_binary(builder, OpIMul, type, product, make_splat(builder->module, type, coefficient));
}

static InstId with_type(Builder *builder, InstId value, TypeId type) {
    return type_id_of(builder->module, value) == type ? value : build_unary(builder, OpBitcast, type, value);
}

InstId build_sum(Builder *builder, const Evolution *evolution, const Sum *sum, TypeId type) {
    if (!sum->count) return make_splat(builder->module, type, 0);
    const Term *leader = leading_term(sum);
    InstId total = build_term(builder, evolution, leader, leader->coefficient, type);
    for (uint32_t i = sum->count; i--;) {
        const Term *term = &sum->terms[i];
        if (term == leader) continue;
        Opcode opcode = term->coefficient < sign_bit(sum->width) ? OpIAdd : OpISub;
        total = build_binary(builder, opcode, type, total,
                             build_term(builder, evolution, term, magnitude_in(sum, term), type));
    }
    return with_type(builder, total, type);
}

uint32_t sum_size(const Sum *sum) {
    const Term *leader = leading_term(sum);
    uint32_t size = 0;
    FOR_EACH_TERM (term, sum) {
        size += term != leader;
        if (term->degree)
            size += term->degree - ((term == leader ? term->coefficient : magnitude_in(sum, term)) == 1);
    }
    return size;
}

static bool is_one(const Sum *sum) {
    uint64_t bits;
    return is_constant_sum(sum, &bits) && bits == 1;
}

bool is_legacy_loop(const Module *module, const TripCount *trips) {
    FOR_EACH (ExitTest, test, trips->tests)
        if (!must_stay_legacy(module, branch_condition(module, test.branch))) return false;
    return has_legacy_stage(module);
}

bool may_build_closed_form(const Module *module, const TripCount *trips, const Recurrence *recurrence) {
    if (!is_legacy_loop(module, trips)) return true;
    if (has_constant_count(trips)) return trips->bounds.most <= UINT32_MAX;
    const CountFormula *formula = trips->formulas.items;
    return trips->formulas.count == 1 && is_one(formula->stride) && is_zero_sum(recurrence->acceleration) &&
           !(formula->is_guarded && is_unsigned_or_bit_operation(formula->guard));
}

static InstId build_formula(Builder *builder, const Evolution *evolution, const CountFormula *formula,
                            bool is_signed) {
    Module *module = builder->module;
    TypeId type = int_type(module, formula->distance->width, is_signed);
    InstId count = build_sum(builder, evolution, formula->distance, type);
    if (!is_one(formula->stride))
        count =
            build_binary(builder, OpUDiv, type, count, build_sum(builder, evolution, formula->stride, type));
    if (formula->adds_one) count = build_binary(builder, OpIAdd, type, count, make_splat(module, type, 1));
    if (!formula->is_guarded) return count;
    InstId left = build_sum(builder, evolution, formula->left, type);
    InstId right = build_sum(builder, evolution, formula->right, type);
    InstId is_entered = build_binary(builder, formula->guard, bool_type(module), left, right);
    return build_select(builder, is_entered, count, make_splat(module, type, 0));
}

InstId build_count(Builder *builder, const Evolution *evolution, const TripCount *trips, bool is_signed) {
    if (has_constant_count(trips) && trips->bounds.most <= UINT32_MAX)
        return make_splat(builder->module, int_type(builder->module, 32, is_signed), trips->bounds.most);
    InstId least = NO_INST;
    FOR_EACH (CountFormula, formula, trips->formulas) {
        InstId count = build_formula(builder, evolution, &formula, is_signed);
        if (least)
            count = build_select(builder,
                                 build_binary(builder, OpULessThan, bool_type(builder->module), least, count),
                                 least, count);
        least = count;
    }
    return least;
}

uint32_t count_size(const TripCount *trips) {
    uint32_t size = 0;
    if (has_constant_count(trips)) return 0;
    FOR_EACH (CountFormula, formula, trips->formulas) {
        size += sum_size(formula.distance) + sum_size(formula.stride) + !is_one(formula.stride) +
                formula.adds_one + (formula_index ? 2 : 0);
        if (formula.is_guarded) size += sum_size(formula.left) + sum_size(formula.right) + 2;
    }
    return size;
}

static InstId with_width(Builder *builder, InstId value, uint32_t width) {
    if (type_of(builder->module, value)->width == width) return value;
    return build_unary(builder, OpUConvert, int_type(builder->module, width, false), value);
}

/* k(k - 1)/2 without a wider type: it halves whichever factor is even, as (k >> 1) * ((k - 1) | 1). */
static InstId build_triangle(Builder *builder, InstId k) {
    TypeId type = type_id_of(builder->module, k);
    InstId one = make_splat(builder->module, type, 1);
    InstId half = build_binary(builder, OpShiftRightLogical, type, k, one);
    InstId odd = build_binary(builder, OpBitwiseOr, type, build_binary(builder, OpISub, type, k, one), one);
    return build_binary(builder, OpIMul, type, half, odd);
}

static InstId add_product(Builder *builder, const Evolution *evolution, InstId total, const Sum *factor,
                          InstId count) {
    TypeId type = type_id_of(builder->module, total);
    count = build_broadcast(builder, with_width(builder, count, factor->width),
                            type_at(builder->module, type)->lanes);
    InstId product = build_binary(builder, OpIMul, type, count, build_sum(builder, evolution, factor, type));
    return build_binary(builder, OpIAdd, type, product, total);
}

InstId build_closed_form(Builder *builder, const Evolution *evolution, const Recurrence *recurrence,
                         InstId iteration, TypeId type) {
    InstId value = build_sum(builder, evolution, recurrence->start, type);
    if (!is_zero_sum(recurrence->step))
        value = add_product(builder, evolution, value, recurrence->step, iteration);
    if (is_zero_sum(recurrence->acceleration)) return value;
    /* Halving has to see every bit of k, and the product needs every bit of the result. */
    if (type_of(builder->module, iteration)->width < recurrence->start->width)
        iteration = with_width(builder, iteration, recurrence->start->width);
    return add_product(builder, evolution, value, recurrence->acceleration,
                       build_triangle(builder, iteration));
}

uint32_t closed_form_size(const Recurrence *recurrence) {
    uint32_t size = sum_size(recurrence->start) + !is_zero_sum(recurrence->start);
    if (!is_zero_sum(recurrence->step)) size += sum_size(recurrence->step) + !is_one(recurrence->step);
    if (!is_zero_sum(recurrence->acceleration))
        size += sum_size(recurrence->acceleration) + !is_one(recurrence->acceleration) + 5;
    return size;
}
