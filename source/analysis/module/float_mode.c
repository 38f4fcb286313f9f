#include "analysis/module/float_mode.h"

#include "ir/core/annotations.h"
#include "ir/core/dirty.h"

enum {
    EXACT_FREEDOMS = MAY_ASSUME_IEEE | MAY_ROUND_BETTER,
    DEFAULT_FREEDOMS =
        EXACT_FREEDOMS | MAY_IGNORE_NAN | MAY_IGNORE_INFINITY | MAY_IGNORE_ZERO_SIGN | MAY_APPROXIMATE,
    FAST_FREEDOMS = DEFAULT_FREEDOMS | MAY_REASSOCIATE | MAY_USE_RECIPROCAL
};

/* A function may serve any entry point, so the controls of each bind them all. An invariant output must have
 * the same bits in every shader that computes it alike, and whether a rewrite fires depends on the rest of
 * the shader: on other uses of a value, or on a budget. */
static FloatFreedoms freedoms_of_controls(const Module *module) {
    FloatFreedoms freedoms =
        module->is_structured && !module->has_invariants ? FAST_FREEDOMS : EXACT_FREEDOMS;
    FOR_EACH (InstId, mode, module->sections[SECTION_EXECUTION_MODES]) {
        if (is_removed(module, mode)) continue;
        switch (literal(module, mode, 0)) {
        case ExecutionModeDenormFlushToZero:
        case ExecutionModeRoundingModeRTZ:
        case ExecutionModeRoundingModeRTPINTEL:
        case ExecutionModeRoundingModeRTNINTEL: return 0;
        case ExecutionModeDenormPreserve:
        case ExecutionModeSignedZeroInfNanPreserve:
        case ExecutionModeRoundingModeRTE:
        case ExecutionModeFPFastMathDefault: freedoms = EXACT_FREEDOMS; break;
        default: break;
        }
    }
    /* These put controls on single functions. */
    if (!module->is_structured && has_capability(module, CapabilityFunctionFloatControlINTEL)) return 0;
    return freedoms;
}

static FloatFreedoms freedoms_of_mask(uint32_t mask) {
    if (mask & FPFastMathModeFastMask) return FAST_FREEDOMS;
    FloatFreedoms freedoms = EXACT_FREEDOMS;
    if (mask & FPFastMathModeNotNaNMask) freedoms |= MAY_IGNORE_NAN;
    if (mask & FPFastMathModeNotInfMask) freedoms |= MAY_IGNORE_INFINITY;
    if (mask & FPFastMathModeNSZMask) freedoms |= MAY_IGNORE_ZERO_SIGN;
    if (mask & FPFastMathModeAllowRecipMask) freedoms |= MAY_USE_RECIPROCAL;
    if (mask & FPFastMathModeAllowTransformMask) freedoms |= MAY_REASSOCIATE | MAY_APPROXIMATE;
    return freedoms;
}

FloatFreedoms float_freedoms(const Module *module, InstId id) {
    static const FloatFreedoms OF_MODE[] = {
        [FLOAT_DEFAULT] = DEFAULT_FREEDOMS, [FLOAT_STRICT] = EXACT_FREEDOMS, [FLOAT_FAST] = FAST_FREEDOMS};
    EntryFacts *facts = entry_facts(module);
    if (!facts->knows_float_freedoms) facts->float_freedoms = freedoms_of_controls(module);
    facts->knows_float_freedoms = true;
    FloatFreedoms freedoms = OF_MODE[module->settings.float_mode] & facts->float_freedoms;
    uint16_t flags = inst_at(module, id)->flags;
    if (flags & INST_NO_CONTRACTION) freedoms &= EXACT_FREEDOMS;
    /* At a relaxed precision, the device may round anything otherwise than we do. */
    if (module->has_invariants)
        freedoms &= flags & INST_RELAXED_PRECISION ? 0 : ~(FloatFreedoms)MAY_ROUND_BETTER;
    if (!(flags & INST_DECORATED)) return freedoms;
    if (find_decoration(module, id, DecorationFPRoundingMode)) return 0;
    InstId fast_math = find_decoration(module, id, DecorationFPFastMathMode);
    return fast_math ? freedoms & freedoms_of_mask(decoration_value(module, fast_math)) : freedoms;
}
