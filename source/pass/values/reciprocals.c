/* Divides by a uniform or an invariant value through one reciprocal, which a scalar unit or the code before
 * the loop computes.
 *
 *     q = x / d; r = x - q * d;    ->    m = 0xffffffff / d; q = high(x * m); r = x - q * d;
 *                                        if (r >= d) { q++; r -= d; }
 *
 * The estimate is never too high, and at most 1 too low, for every x: test/rules/divisions.smt2 proves it.
 * The high half of a product takes OpUMulExtended, which SPIRV-Cross cannot write in HLSL and naga cannot
 * read. So this runs only on a module that cannot go there anyway, or under --for-driver.
 *
 * Needs loops and uniformity. Preserves the CFG.
 */
#include "analysis/uniformity.h"
#include "pass/pass.h"
#include "pass/values/divisions.h"

typedef struct Lowered {
    InstId dividend, divisor, remainder;
} Lowered;

typedef struct Divider {
    Module *module;
    LoopNest nest;
    Uniformity *uniformity;
    Ranges *ranges;
    IdMap *reciprocals; /* by divisor: the latest */
    VECTOR(Lowered) lowered;
    IdMap *by_quotient; /* positions among those, plus one */
    TypeId product_type;
} Divider;

static bool is_candidate(const Module *module, InstId id) {
    Opcode opcode = opcode_of(module, id);
    return (opcode == OpUDiv || opcode == OpUMod) && type_of(module, id)->lanes == 1 &&
           type_of(module, id)->width == 32 && has_run_time_divisor(module, id) &&
           can_rewrite_division(module, id);
}

static bool is_beyond_translators(const Module *module) {
    return module->settings.is_for_driver || has_capability(module, CapabilityStorageBuffer8BitAccess) ||
           has_capability(module, CapabilityUniformAndStorageBuffer8BitAccess) ||
           has_capability(module, CapabilityCooperativeMatrixKHR);
}

static InstVector find_candidates(const Function *function) {
    const Module *module = function->module;
    InstVector candidates = {0};
    bool may_multiply_wide = is_beyond_translators(module);
    if (!may_multiply_wide && !may_hold_any(module, (Opcode[]){OpUMulExtended, OpNop})) return candidates;
    FOR_EACH_BLOCK (block, function) {
        SCAN_INSTS (id, module, block) {
            may_multiply_wide |= opcode_of(module, id) == OpUMulExtended;
            if (is_candidate(module, id)) PUSH(module->scratch, candidates, id);
        }
    }
    return may_multiply_wide ? candidates : (InstVector){0};
}

/* The outermost loop around the division in which its divisor stays the same, or null. */
static const Loop *invariant_loop(const Divider *divider, InstId division) {
    const Module *module = divider->module;
    const Loop *outermost = NULL;
    for (const Loop *loop = loop_of(&divider->nest, block_of(module, division));
         loop && loop->preheader && !is_defined_in(module, loop, right_operand(module, division));
         loop = loop->parent)
        outermost = loop;
    return outermost;
}

static bool reciprocal_pays(const Divider *divider, InstId division) {
    const Module *module = divider->module;
    InstId dividend = left_operand(module, division);
    BlockId block = block_of(module, division);
    const Loop *loop = invariant_loop(divider, division);
    if (loop && is_defined_in(module, loop, dividend)) return true;
    return is_uniform_in(divider->uniformity, right_operand(module, division), block) &&
           !is_uniform_in(divider->uniformity, dividend, block);
}

static InstId reciprocal_for(Divider *divider, InstId division) {
    Module *module = divider->module;
    InstId divisor = right_operand(module, division), reciprocal = map_get(divider->reciprocals, divisor);
    if (reciprocal && is_available_in(module, reciprocal, block_of(module, division))) return reciprocal;
    const Loop *loop = invariant_loop(divider, division);
    Builder builder =
        loop ? builder_before_terminator(module, loop->preheader) : builder_before(module, division);
    TypeId type = type_id_of(module, division);
    reciprocal = build_binary(&builder, OpUDiv, type, make_splat(module, type, UINT32_MAX),
                              loop ? build_safe_divisor(&builder, divider->ranges, divisor) : divisor);
    map_set(divider->reciprocals, divisor, reciprocal);
    return reciprocal;
}

static InstId build_high_product(Divider *divider, Builder *builder, InstId left, InstId right) {
    Module *module = divider->module;
    InstId half = type_of(module, left)->declaration;
    if (!divider->product_type)
        divider->product_type = declared_type(
            module,
            add_global(module, &(InstForm){OpTypeStruct, NO_TYPE, (InstId[]){half, half}, 2, NULL, 0}));
    InstId product = build_binary(builder, OpUMulExtended, divider->product_type, left, right);
    return build_extract(builder, product, &(uint32_t){1}, 1);
}

static void lower(Divider *divider, InstId division) {
    Module *module = divider->module;
    InstId dividend = left_operand(module, division), divisor = right_operand(module, division);
    InstId reciprocal = reciprocal_for(divider, division);
    TypeId type = type_id_of(module, division);
    Builder builder = builder_before(module, division);
    InstId estimate = build_high_product(divider, &builder, dividend, reciprocal);
    InstId rest = build_remainder(&builder, dividend, divisor, estimate);
    InstId is_low = build_binary(&builder, OpUGreaterThanEqual, bool_type(module), rest, divisor);
    InstId carry = build_select(&builder, is_low, make_splat(module, type, 1), make_splat(module, type, 0));
    QuotientAndRemainder result = {.quotient = build_binary(&builder, OpIAdd, type, estimate, carry)};
    result.remainder =
        build_select(&builder, is_low, build_binary(&builder, OpISub, type, rest, divisor), rest);
    replace_division(module, division, result);
    PUSH(module->scratch, divider->lowered, ((Lowered){dividend, divisor, result.remainder}));
    map_set(divider->by_quotient, result.quotient, divider->lowered.count);
}

/* For `x - q * d`, the remainder that came with q. Else NO_INST. */
static InstId known_remainder(const Divider *divider, InstId id) {
    const Module *module = divider->module;
    if (opcode_of(module, id) != OpISub || opcode_of(module, right_operand(module, id)) != OpIMul)
        return NO_INST;
    InstId product = right_operand(module, id);
    FOR_EACH_OPERAND (quotient, module, inst_at(module, product)) {
        uint32_t position = map_get(divider->by_quotient, quotient);
        const Lowered *lowered = position ? &divider->lowered.items[position - 1] : NULL;
        if (lowered && resolve(module, lowered->dividend) == left_operand(module, id) &&
            resolve(module, lowered->divisor) == operand(module, product, !quotient_position) &&
            type_id_of(module, id) == type_id_of(module, quotient) &&
            can_stand_for(module, lowered->remainder, id))
            return lowered->remainder;
    }
    return NO_INST;
}

bool divide_by_reciprocals(Function *function) {
    Module *module = function->module;
    InstVector candidates = module->is_structured ? find_candidates(function) : (InstVector){0};
    if (!candidates.count) return false;
    Aliases aliases = new_aliases(function);
    Divider divider = {module, find_loops(function), .ranges = new_ranges(module),
                       .reciprocals = new_map(module), .by_quotient = new_map(module)};
    divider.uniformity = find_uniformity(&divider.nest, &aliases);
    InstVector chosen = {0};
    FOR_EACH (InstId, division, candidates)
        if (reciprocal_pays(&divider, division)) PUSH(module->scratch, chosen, division);
    if (!chosen.count) return false;
    FOR_EACH (InstId, division, chosen) lower(&divider, division);
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INST (id, module, block) {
            InstId remainder = known_remainder(&divider, id);
            if (remainder) replace_inst(module, id, remainder);
        }
    }
    return true;
}
