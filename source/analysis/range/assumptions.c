#include "analysis/range/assumptions.h"

#include "support/bits.h"

bool add_assumption(Module *module, const BlockMember *member, uint64_t low, uint64_t high) {
    KnownMember assumption = {.variable = member->variable,
                              .is_signed = type_at(module, member->type)->is_signed,
                              .low = low,
                              .high = high};
    if (!offset_in_block(module, member, &assumption.offset)) return false;
    PUSH(module->arena, module->assumptions, assumption);
    return true;
}

const KnownMember *assumption_about(const Module *module, InstId value, uint32_t lane) {
    BlockMember member;
    uint32_t offset;
    if (!find_loaded_member(module, value, lane, &member) || !offset_in_block(module, &member, &offset))
        return NULL;
    for (uint32_t i = module->assumptions.count; i--;) {
        const KnownMember *assumption = &module->assumptions.items[i];
        if (assumption->variable == member.variable && assumption->offset == offset) return assumption;
    }
    return NULL;
}

static Range range_between(const KnownMember *assumption, uint32_t width) {
    if (!assumption->is_signed) return unsigned_range(assumption->low, assumption->high, width);
    return signed_range(sign_extend(assumption->low, width), sign_extend(assumption->high, width), width);
}

bool find_assumed_range(const Module *module, InstId value, Range *range) {
    const Type *type = type_of(module, value);
    for (uint32_t lane = 0; lane < type->lanes; lane++) {
        const KnownMember *assumption = assumption_about(module, value, lane);
        if (!assumption) return false;
        Range of_lane = range_between(assumption, type->width);
        *range = lane ? unite_ranges(range, &of_lane) : of_lane;
    }
    return type->lanes > 0;
}

bool has_assumed_member(const Module *module, InstId variable) {
    FOR_EACH (KnownMember, assumption, module->assumptions)
        if (assumption.variable == variable) return true;
    return false;
}
