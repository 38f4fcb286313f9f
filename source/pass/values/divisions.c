/* Makes integer divisions cheaper and fewer. A GPU has no instruction for one: it takes some twenty, and ten
 * more if it is signed.
 *
 *     (x & 255) / (w & 15)                    ->    the same, unsigned
 *     x % a; (x / a) % b; x / (a * b)         ->    x % a; (x / a) % b; (x / a) / b
 *     x - x / (w | 1) * (w | 1)               ->    x % (w | 1)
 *
 * One sweep in block order. A signed division whose operands are not negative becomes unsigned. Each unsigned
 * one is then looked up among those that dominate it: first by its own operands, and then, if its divisor is
 * a product that does not wrap, as a division of an earlier quotient. test/rules/divisions.smt2 proves each
 * step.
 *
 * Needs ranges. Preserves the CFG, and leaves casts for the reducer.
 */
#include "pass/values/divisions.h"

#include "analysis/module/legacy_glsl.h"
#include "analysis/range/conditions.h"
#include "pass/pass.h"

enum { MAX_LOOKUPS = 8 };

bool can_rewrite_division(const Module *module, InstId division) {
    return type_of(module, division)->lanes && !has_pinned_decorations(module, division) &&
           !must_stay_legacy(module, division);
}

static TypeId unsigned_type_of(Module *module, InstId value) {
    uint32_t width = type_of(module, value)->width, lanes = type_of(module, value)->lanes;
    return lanes == 1 ? int_type(module, width, false)
                      : vector_type(module, int_type(module, width, false), lanes);
}

static InstId build_unsigned(Builder *builder, InstId value) {
    return build_sign_cast(builder, unsigned_type_of(builder->module, value), value);
}

InstId build_remainder(Builder *builder, InstId dividend, InstId divisor, InstId quotient) {
    TypeId type = type_id_of(builder->module, quotient);
    return build_binary(builder, OpISub, type, dividend,
                        build_binary(builder, OpIMul, type, quotient, divisor));
}

QuotientAndRemainder build_division(Builder *builder, InstId dividend, InstId divisor) {
    TypeId type = type_id_of(builder->module, divisor);
    dividend = build_unsigned(builder, dividend);
    InstId quotient = build_binary(builder, OpUDiv, type, dividend, divisor);
    return (QuotientAndRemainder){quotient, build_binary(builder, OpUMod, type, dividend, divisor)};
}

InstId build_safe_divisor(Builder *builder, Ranges *ranges, InstId divisor) {
    Module *module = builder->module;
    Range range = range_of(ranges, divisor);
    divisor = build_unsigned(builder, divisor);
    if (!range_holds(&range, 0)) return divisor;
    TypeId type = type_id_of(module, divisor);
    InstId is_zero = build_binary(builder, OpIEqual, bool_type(module), divisor, make_splat(module, type, 0));
    return build_select(builder, is_zero, make_splat(module, type, 1), divisor);
}

static bool gives_quotient(Opcode opcode) { return opcode == OpUDiv || opcode == OpSDiv; }

void replace_division(Module *module, InstId division, QuotientAndRemainder result) {
    Builder builder = builder_before(module, division);
    InstId value = gives_quotient(opcode_of(module, division)) ? result.quotient : result.remainder;
    replace_inst(module, division, build_sign_cast(&builder, type_id_of(module, division), value));
}

/* The sweep */

/* The operands are those below any casts. */
typedef struct Known {
    InstId dividend, divisor;
    InstId inst;      /* their quotient; or their remainder, until the quotient is asked for */
    BlockId block;    /* where that was found to hold, which may rest on the tests above it */
    uint32_t earlier; /* the position of the last one with this dividend, plus one */
} Known;

typedef struct Divider {
    Module *module;
    Conditions *conditions;
    VECTOR(Known) known;
    IdMap *latest; /* by dividend: a position, plus one */
} Divider;

static InstId without_cast(const Module *module, InstId value) {
    value = resolve(module, value);
    if (opcode_of(module, value) != OpBitcast) return value;
    const Type *source = type_of(module, sole_operand(module, value));
    return source->scalar_kind == TYPE_INT && source->lanes == type_of(module, value)->lanes
               ? sole_operand(module, value)
               : value;
}

static bool has_no_negative_operand(const Divider *divider, InstId division) {
    const Module *module = divider->module;
    FOR_EACH_OPERAND (value, module, inst_at(module, division))
        if (range_in_block(divider->conditions, block_of(module, division), value).signed_min < 0)
            return false;
    return true;
}

/* Returns the new division. */
static InstId make_unsigned(Module *module, InstId division) {
    Builder builder = builder_before(module, division);
    InstId dividend = build_unsigned(&builder, left_operand(module, division));
    InstId divisor = build_unsigned(&builder, right_operand(module, division));
    Opcode opcode = gives_quotient(opcode_of(module, division)) ? OpUDiv : OpUMod;
    InstId result = build_binary(&builder, opcode, type_id_of(module, divisor), dividend, divisor);
    replace_division(module, division, (QuotientAndRemainder){result, result});
    return result;
}

static void remember(Divider *divider, InstId dividend, InstId divisor, InstId inst, BlockId block) {
    const Module *module = divider->module;
    dividend = without_cast(module, dividend);
    PUSH(module->scratch, divider->known,
         ((Known){dividend, without_cast(module, divisor), inst, block, map_get(divider->latest, dividend)}));
    map_set(divider->latest, dividend, divider->known.count);
}

static Known *recall(const Divider *divider, InstId dividend, InstId divisor, BlockId block) {
    const Module *module = divider->module;
    uint32_t position = map_get(divider->latest, without_cast(module, dividend));
    for (uint32_t tried = 0; position && tried < MAX_LOOKUPS; tried++) {
        Known *known = &divider->known.items[position - 1];
        if (known->divisor == without_cast(module, divisor) && dominates(module, known->block, block))
            return known;
        position = known->earlier;
    }
    return NULL;
}

static InstId quotient_of(Module *module, Known *known) {
    InstId division = known->inst;
    if (opcode_of(module, division) == OpUDiv) return division;
    Builder builder = builder_before(module, division);
    return known->inst = build_binary(&builder, OpUDiv, type_id_of(module, division),
                                      left_operand(module, division), right_operand(module, division));
}

static bool is_exact_product(const Divider *divider, InstId product, BlockId block) {
    const Module *module = divider->module;
    if (opcode_of(module, product) != OpIMul) return false;
    Range left = range_in_block(divider->conditions, block, left_operand(module, product));
    Range right = range_in_block(divider->conditions, block, right_operand(module, product));
    return left.unsigned_max && right.unsigned_max <= width_mask(left.width) / left.unsigned_max;
}

/* x / (a * b) is (x / a) / b. That helps only if both of those are there already. */
static Known *recall_through_factors(const Divider *divider, InstId dividend, InstId divisor, BlockId block) {
    const Module *module = divider->module;
    InstId product = without_cast(module, divisor);
    if (!is_exact_product(divider, product, block)) return NULL;
    FOR_EACH_OPERAND (factor, module, inst_at(module, product)) {
        const Known *first = recall(divider, dividend, factor, block);
        Known *second = first && opcode_of(module, first->inst) == OpUDiv
                            ? recall(divider, first->inst, operand(module, product, !factor_position), block)
                            : NULL;
        if (second) return second;
    }
    return NULL;
}

static bool reuse_quotient(Divider *divider, InstId division) {
    Module *module = divider->module;
    InstId dividend = left_operand(module, division), divisor = right_operand(module, division);
    BlockId block = block_of(module, division);
    Known *known = recall(divider, dividend, divisor, block);
    /* A driver computes a quotient and its remainder together. */
    if (known && without_cast(module, right_operand(module, known->inst)) == known->divisor) {
        if (opcode_of(module, known->inst) == OpUMod) remember(divider, dividend, divisor, division, block);
        return false;
    }
    if (!known) known = recall_through_factors(divider, dividend, divisor, block);
    if (!known) {
        remember(divider, dividend, divisor, division, block);
        return false;
    }
    Builder builder = builder_before(module, division);
    QuotientAndRemainder result = {.quotient = quotient_of(module, known)};
    if (opcode_of(module, division) == OpUMod)
        result.remainder = build_remainder(&builder, dividend, divisor, result.quotient);
    replace_division(module, division, result);
    remember(divider, dividend, divisor, result.quotient, block);
    return true;
}

/* Only for a divisor other than 0, where the difference is x whatever the quotient is, and a remainder is
 * not. */
static bool form_remainder(const Divider *divider, InstId difference) {
    Module *module = divider->module;
    InstId dividend = left_operand(module, difference), product = right_operand(module, difference);
    if (opcode_of(module, product) != OpIMul || use_count(module, product) > 1 ||
        is_relaxed(module, product) || has_pinned_decorations(module, difference))
        return false;
    FOR_EACH_OPERAND (factor, module, inst_at(module, product)) {
        InstId quotient = without_cast(module, factor),
               divisor = without_cast(module, operand(module, product, !factor_position));
        if (opcode_of(module, quotient) != OpUDiv ||
            without_cast(module, right_operand(module, quotient)) != divisor ||
            without_cast(module, left_operand(module, quotient)) != without_cast(module, dividend))
            continue;
        Range range = range_in_block(divider->conditions, block_of(module, difference), divisor);
        if (range_holds(&range, 0)) return false;
        Builder builder = builder_before(module, difference);
        InstId remainder = build_binary(&builder, OpUMod, type_id_of(module, quotient),
                                        left_operand(module, quotient), right_operand(module, quotient));
        replace_inst(module, difference,
                     build_sign_cast(&builder, type_id_of(module, difference), remainder));
        return true;
    }
    return false;
}

static bool simplify_division(Divider *divider, InstId division) {
    Module *module = divider->module;
    if (!divider->conditions) {
        divider->conditions = new_conditions(module, new_ranges(module));
        divider->latest = new_map(module);
    }
    bool is_signed = is_signed_division(opcode_of(module, division));
    if (is_signed && !has_no_negative_operand(divider, division)) return false;
    bool is_costly = has_run_time_divisor(module, division) && !is_relaxed(module, division);
    if (is_signed) division = make_unsigned(module, division);
    return (is_costly && reuse_quotient(divider, division)) || is_signed;
}

bool simplify_divisions(Function *function) {
    Module *module = function->module;
    Divider divider = {.module = module};
    bool changed = false;
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INST (id, module, block) {
            if (is_integer_division(opcode_of(module, id)) && can_rewrite_division(module, id))
                changed |= simplify_division(&divider, id);
            else if (divider.conditions && opcode_of(module, id) == OpISub)
                changed |= form_remainder(&divider, id);
        }
    }
    return changed;
}
