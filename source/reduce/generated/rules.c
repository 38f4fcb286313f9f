/* Generated from the .rules files by reduce/rules/generate.py. Do not edit. */
/* clang-format off */
#include "reduce/rules/vocabulary.h"

/* add_zero: IAdd(x, 0) => x */
RULE rule_add_zero(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v2; (void)module;
    if (!(COMMIT(match, 0, 0, match->root))) return NO_INST;
    return replace_root(match, v1);
}

/* sub_zero: ISub(x, 0) => x */
RULE rule_sub_zero(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v2; (void)module;
    if (!(COMMIT(match, 1, 0, match->root))) return NO_INST;
    return replace_root(match, v1);
}

/* sub_from_zero: ISub(0, x) => SNegate(x) */
RULE rule_sub_from_zero(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v1; (void)module;
    if (!(COMMIT(match, 2, 0, match->root))) return NO_INST;
    InstId r0 = v2;
    return REWRITE_ROOT(match, OpSNegate, r0);
}

/* sub_self: ISub(x, x) => 0 */
RULE rule_sub_self(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    if (!(v2 == v1)) return NO_INST;
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(0); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 3, 0, match->root))) return NO_INST;
    return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
}

/* mul_zero: IMul(x, 0) => 0 */
RULE rule_mul_zero(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v1; (void)v2;
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(0); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 4, 0, match->root))) return NO_INST;
    return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
}

/* mul_one: IMul(x, 1) => x */
RULE rule_mul_one(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v2; (void)module;
    if (!(COMMIT(match, 5, 0, match->root))) return NO_INST;
    return replace_root(match, v1);
}

/* mul_minus_one: IMul(x, -1) => SNegate(x) */
RULE rule_mul_minus_one(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v2; (void)module;
    if (!(COMMIT(match, 6, 0, match->root))) return NO_INST;
    InstId r0 = v1;
    return REWRITE_ROOT(match, OpSNegate, r0);
}

/* neg_neg: SNegate(SNegate(x)) => x */
RULE rule_neg_neg(Match *match, InstId v1) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    if (!(COMMIT(match, 7, 0, match->root, v1))) return NO_INST;
    return replace_root(match, v2);
}

/* neg_sub: SNegate(ISub(x, y)) => ISub(y, x) */
RULE rule_neg_sub(Match *match, InstId v1) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    if (!(COMMIT(match, 8, 0, match->root, v1))) return NO_INST;
    InstId r0 = v3;
    InstId r1 = v2;
    return REWRITE_ROOT(match, OpISub, r0, r1);
}

/* neg_add: SNegate(IAdd(x, C)) => ISub(-C, x) */
RULE rule_neg_add(Match *match, InstId v1) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(kind_of(module, v3) >= KIND_CONSTANT)) continue;
        uint64_t k0[MAX_LANES];
        uint64_t C[MAX_LANES];
        if (!(constant_lanes(module, v3, C))) continue;
        bool holds = true;
        FOR_EACH_LANE(lane, match) { k0[lane] = (-C[lane]); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 9, 0, match->root, v1))) continue;
        InstId r0 = make_lanes(match->module, type_id_of(module, match->root), k0);
        InstId r1 = v2;
        return REWRITE_ROOT(match, OpISub, r0, r1);
    }
    return NO_INST;
}

/* neg_mul: SNegate(IMul(x, C)) => IMul(x, -C) shrinks */
RULE rule_neg_mul(Match *match, InstId v1) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(kind_of(module, v3) >= KIND_CONSTANT)) continue;
        uint64_t k0[MAX_LANES];
        if (!((dies_with(module, v1, match->root) ? 1 + 0 : 0) >= 1)) continue;
        uint64_t C[MAX_LANES];
        if (!(constant_lanes(module, v3, C))) continue;
        bool holds = true;
        FOR_EACH_LANE(lane, match) { k0[lane] = (-C[lane]); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 10, 0, match->root, v1))) continue;
        InstId r0 = v2;
        InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
        return REWRITE_ROOT(match, OpIMul, r0, r1);
    }
    return NO_INST;
}

/* add_neg: IAdd(x, SNegate(y)) => ISub(x, y) */
RULE rule_add_neg(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    InstId v3 = operand(module, v2, 0);
    if (!(COMMIT(match, 11, 0, match->root, v2))) return NO_INST;
    InstId r0 = v1;
    InstId r1 = v3;
    return REWRITE_ROOT(match, OpISub, r0, r1);
}

/* sub_neg: ISub(x, SNegate(y)) => IAdd(x, y) */
RULE rule_sub_neg(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    InstId v3 = operand(module, v2, 0);
    if (!(COMMIT(match, 12, 0, match->root, v2))) return NO_INST;
    InstId r0 = v1;
    InstId r1 = v3;
    return REWRITE_ROOT(match, OpIAdd, r0, r1);
}

/* sub_from_neg: ISub(SNegate(x), C) => ISub(-C, x) */
RULE rule_sub_from_neg(Match *match, InstId v1, InstId v3) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    uint64_t k0[MAX_LANES];
    uint64_t C[MAX_LANES];
    if (!(constant_lanes(module, v3, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = (-C[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 13, 0, match->root, v1))) return NO_INST;
    InstId r0 = make_lanes(match->module, type_id_of(module, match->root), k0);
    InstId r1 = v2;
    return REWRITE_ROOT(match, OpISub, r0, r1);
}

/* mul_neg: IMul(SNegate(x), C) => IMul(x, -C) */
RULE rule_mul_neg(Match *match, InstId v1, InstId v3) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    uint64_t k0[MAX_LANES];
    uint64_t C[MAX_LANES];
    if (!(constant_lanes(module, v3, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = (-C[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 14, 0, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
    return REWRITE_ROOT(match, OpIMul, r0, r1);
}

/* mul_negs: IMul(SNegate(x), SNegate(y)) => IMul(x, y) */
RULE rule_mul_negs(Match *match, InstId v1, InstId v3) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v4 = operand(module, v3, 0);
    if (!(COMMIT(match, 15, 0, match->root, v1, v3))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v4;
    return REWRITE_ROOT(match, OpIMul, r0, r1);
}

/* neg_not: SNegate(Not(x)) => IAdd(x, 1) */
RULE rule_neg_not(Match *match, InstId v1) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(1); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 16, 0, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
    return REWRITE_ROOT(match, OpIAdd, r0, r1);
}

/* not_neg: Not(SNegate(x)) => ISub(x, 1) */
RULE rule_not_neg(Match *match, InstId v1) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(1); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 17, 0, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
    return REWRITE_ROOT(match, OpISub, r0, r1);
}

/* not_add: Not(IAdd(x, C)) => ISub(~C, x) */
RULE rule_not_add(Match *match, InstId v1) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(kind_of(module, v3) >= KIND_CONSTANT)) continue;
        uint64_t k0[MAX_LANES];
        uint64_t C[MAX_LANES];
        if (!(constant_lanes(module, v3, C))) continue;
        bool holds = true;
        FOR_EACH_LANE(lane, match) { k0[lane] = (~C[lane]); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 18, 0, match->root, v1))) continue;
        InstId r0 = make_lanes(match->module, type_id_of(module, match->root), k0);
        InstId r1 = v2;
        return REWRITE_ROOT(match, OpISub, r0, r1);
    }
    return NO_INST;
}

/* not_sub: Not(ISub(x, C)) => ISub(C - 1, x) */
RULE rule_not_sub(Match *match, InstId v1) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    if (!(kind_of(module, v3) >= KIND_CONSTANT)) return NO_INST;
    uint64_t k0[MAX_LANES];
    uint64_t C[MAX_LANES];
    if (!(constant_lanes(module, v3, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = (C[lane] - UINT64_C(1)); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 19, 0, match->root, v1))) return NO_INST;
    InstId r0 = make_lanes(match->module, type_id_of(module, match->root), k0);
    InstId r1 = v2;
    return REWRITE_ROOT(match, OpISub, r0, r1);
}

/* add_not: IAdd(Not(x), C) => ISub(C - 1, x) */
RULE rule_add_not(Match *match, InstId v1, InstId v3) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    uint64_t k0[MAX_LANES];
    uint64_t C[MAX_LANES];
    if (!(constant_lanes(module, v3, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = (C[lane] - UINT64_C(1)); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 20, 0, match->root, v1))) return NO_INST;
    InstId r0 = make_lanes(match->module, type_id_of(module, match->root), k0);
    InstId r1 = v2;
    return REWRITE_ROOT(match, OpISub, r0, r1);
}

/* add_own_not: IAdd(Not(x), x) => -1 */
RULE rule_add_own_not(Match *match, InstId v1, InstId v3) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    if (!(v2 == v3)) return NO_INST;
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = (-UINT64_C(1)); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 21, 0, match->root, v1))) return NO_INST;
    return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
}

/* add_sub: ISub(IAdd(x, y), y) => x */
RULE rule_add_sub(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(v3 == v4)) continue;
        if (!(COMMIT(match, 22, 0, match->root, v1))) continue;
        return replace_root(match, v2);
    }
    return NO_INST;
}

/* sub_add: IAdd(ISub(x, y), y) => x */
RULE rule_sub_add(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    if (!(v3 == v4)) return NO_INST;
    if (!(COMMIT(match, 23, 0, match->root, v1))) return NO_INST;
    return replace_root(match, v2);
}

/* sub_own_sum: ISub(x, IAdd(x, y)) => SNegate(y) */
RULE rule_sub_own_sum(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    for (uint32_t swap_v2 = 0; swap_v2 < 2; swap_v2++) {
        InstId v3 = operand(module, v2, 0 ^ swap_v2);
        InstId v4 = operand(module, v2, 1 ^ swap_v2);
        if (!(v3 == v1)) continue;
        if (!(COMMIT(match, 24, 0, match->root, v2))) continue;
        InstId r0 = v4;
        return REWRITE_ROOT(match, OpSNegate, r0);
    }
    return NO_INST;
}

/* sub_own_sub: ISub(x, ISub(x, y)) => y */
RULE rule_sub_own_sub(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    InstId v3 = operand(module, v2, 0);
    InstId v4 = operand(module, v2, 1);
    if (!(v3 == v1)) return NO_INST;
    if (!(COMMIT(match, 25, 0, match->root, v2))) return NO_INST;
    return replace_root(match, v4);
}

/* sub_minuend: ISub(ISub(x, y), x) => SNegate(y) */
RULE rule_sub_minuend(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    if (!(v2 == v4)) return NO_INST;
    if (!(COMMIT(match, 26, 0, match->root, v1))) return NO_INST;
    InstId r0 = v3;
    return REWRITE_ROOT(match, OpSNegate, r0);
}

/* sub_sums: ISub(IAdd(x, y), IAdd(x, z)) => ISub(y, z) */
RULE rule_sub_sums(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        for (uint32_t swap_v4 = 0; swap_v4 < 2; swap_v4++) {
            InstId v5 = operand(module, v4, 0 ^ swap_v4);
            InstId v6 = operand(module, v4, 1 ^ swap_v4);
            if (!(v5 == v2)) continue;
            if (!(COMMIT(match, 27, 0, match->root, v1, v4))) continue;
            InstId r0 = v3;
            InstId r1 = v6;
            return REWRITE_ROOT(match, OpISub, r0, r1);
        }
    }
    return NO_INST;
}

/* same_subtrahend: ISub(ISub(x, z), ISub(y, z)) => ISub(x, y) */
RULE rule_same_subtrahend(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    InstId v5 = operand(module, v4, 0);
    InstId v6 = operand(module, v4, 1);
    if (!(v6 == v3)) return NO_INST;
    if (!(COMMIT(match, 28, 0, match->root, v1, v4))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v5;
    return REWRITE_ROOT(match, OpISub, r0, r1);
}

/* same_minuend: ISub(ISub(x, y), ISub(x, z)) => ISub(z, y) */
RULE rule_same_minuend(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    InstId v5 = operand(module, v4, 0);
    InstId v6 = operand(module, v4, 1);
    if (!(v5 == v2)) return NO_INST;
    if (!(COMMIT(match, 29, 0, match->root, v1, v4))) return NO_INST;
    InstId r0 = v6;
    InstId r1 = v3;
    return REWRITE_ROOT(match, OpISub, r0, r1);
}

/* sum_less_sub: ISub(IAdd(x, y), ISub(x, z)) => IAdd(y, z) */
RULE rule_sum_less_sub(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        InstId v5 = operand(module, v4, 0);
        InstId v6 = operand(module, v4, 1);
        if (!(v5 == v2)) continue;
        if (!(COMMIT(match, 30, 0, match->root, v1, v4))) continue;
        InstId r0 = v3;
        InstId r1 = v6;
        return REWRITE_ROOT(match, OpIAdd, r0, r1);
    }
    return NO_INST;
}

/* telescope: IAdd(ISub(x, y), ISub(y, z)) => ISub(x, z) */
RULE rule_telescope(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    InstId v5 = operand(module, v4, 0);
    InstId v6 = operand(module, v4, 1);
    if (!(v5 == v3)) return NO_INST;
    if (!(COMMIT(match, 31, 0, match->root, v1, v4))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v6;
    return REWRITE_ROOT(match, OpISub, r0, r1);
}

/* sub_plus_sum: IAdd(ISub(x, y), IAdd(y, z)) => IAdd(x, z) */
RULE rule_sub_plus_sum(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    for (uint32_t swap_v4 = 0; swap_v4 < 2; swap_v4++) {
        InstId v5 = operand(module, v4, 0 ^ swap_v4);
        InstId v6 = operand(module, v4, 1 ^ swap_v4);
        if (!(v5 == v3)) continue;
        if (!(COMMIT(match, 32, 0, match->root, v1, v4))) continue;
        InstId r0 = v2;
        InstId r1 = v6;
        return REWRITE_ROOT(match, OpIAdd, r0, r1);
    }
    return NO_INST;
}

/* add_to_add: IAdd(IAdd(x, C), D) => IAdd(x, C + D) */
RULE rule_add_to_add(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(kind_of(module, v3) >= KIND_CONSTANT)) continue;
        uint64_t k0[MAX_LANES];
        uint64_t D[MAX_LANES];
        if (!(constant_lanes(module, v4, D))) continue;
        uint64_t C[MAX_LANES];
        if (!(constant_lanes(module, v3, C))) continue;
        bool holds = true;
        FOR_EACH_LANE(lane, match) { k0[lane] = (C[lane] + D[lane]); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 33, 0, match->root, v1))) continue;
        InstId r0 = v2;
        InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
        return REWRITE_ROOT(match, OpIAdd, r0, r1);
    }
    return NO_INST;
}

/* add_to_sub: IAdd(ISub(x, C), D) => IAdd(x, D - C) */
RULE rule_add_to_sub(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    if (!(kind_of(module, v3) >= KIND_CONSTANT)) return NO_INST;
    uint64_t k0[MAX_LANES];
    uint64_t D[MAX_LANES];
    if (!(constant_lanes(module, v4, D))) return NO_INST;
    uint64_t C[MAX_LANES];
    if (!(constant_lanes(module, v3, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = (D[lane] - C[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 34, 0, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
    return REWRITE_ROOT(match, OpIAdd, r0, r1);
}

/* add_to_rest: IAdd(ISub(C, x), D) => ISub(C + D, x) */
RULE rule_add_to_rest(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    if (!(kind_of(module, v2) >= KIND_CONSTANT)) return NO_INST;
    InstId v3 = operand(module, v1, 1);
    uint64_t k0[MAX_LANES];
    uint64_t D[MAX_LANES];
    if (!(constant_lanes(module, v4, D))) return NO_INST;
    uint64_t C[MAX_LANES];
    if (!(constant_lanes(module, v2, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = (C[lane] + D[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 35, 0, match->root, v1))) return NO_INST;
    InstId r0 = make_lanes(match->module, type_id_of(module, match->root), k0);
    InstId r1 = v3;
    return REWRITE_ROOT(match, OpISub, r0, r1);
}

/* sub_from_add: ISub(IAdd(x, C), D) => IAdd(x, C - D) */
RULE rule_sub_from_add(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(kind_of(module, v3) >= KIND_CONSTANT)) continue;
        uint64_t k0[MAX_LANES];
        uint64_t D[MAX_LANES];
        if (!(constant_lanes(module, v4, D))) continue;
        uint64_t C[MAX_LANES];
        if (!(constant_lanes(module, v3, C))) continue;
        bool holds = true;
        FOR_EACH_LANE(lane, match) { k0[lane] = (C[lane] - D[lane]); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 36, 0, match->root, v1))) continue;
        InstId r0 = v2;
        InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
        return REWRITE_ROOT(match, OpIAdd, r0, r1);
    }
    return NO_INST;
}

/* sub_from_sub: ISub(ISub(x, C), D) => ISub(x, C + D) */
RULE rule_sub_from_sub(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    if (!(kind_of(module, v3) >= KIND_CONSTANT)) return NO_INST;
    uint64_t k0[MAX_LANES];
    uint64_t D[MAX_LANES];
    if (!(constant_lanes(module, v4, D))) return NO_INST;
    uint64_t C[MAX_LANES];
    if (!(constant_lanes(module, v3, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = (C[lane] + D[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 37, 0, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
    return REWRITE_ROOT(match, OpISub, r0, r1);
}

/* sub_from_rest: ISub(ISub(C, x), D) => ISub(C - D, x) */
RULE rule_sub_from_rest(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    if (!(kind_of(module, v2) >= KIND_CONSTANT)) return NO_INST;
    InstId v3 = operand(module, v1, 1);
    uint64_t k0[MAX_LANES];
    uint64_t D[MAX_LANES];
    if (!(constant_lanes(module, v4, D))) return NO_INST;
    uint64_t C[MAX_LANES];
    if (!(constant_lanes(module, v2, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = (C[lane] - D[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 38, 0, match->root, v1))) return NO_INST;
    InstId r0 = make_lanes(match->module, type_id_of(module, match->root), k0);
    InstId r1 = v3;
    return REWRITE_ROOT(match, OpISub, r0, r1);
}

/* rest_of_add: ISub(D, IAdd(x, C)) => ISub(D - C, x) */
RULE rule_rest_of_add(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    for (uint32_t swap_v2 = 0; swap_v2 < 2; swap_v2++) {
        InstId v3 = operand(module, v2, 0 ^ swap_v2);
        InstId v4 = operand(module, v2, 1 ^ swap_v2);
        if (!(kind_of(module, v4) >= KIND_CONSTANT)) continue;
        uint64_t k0[MAX_LANES];
        uint64_t D[MAX_LANES];
        if (!(constant_lanes(module, v1, D))) continue;
        uint64_t C[MAX_LANES];
        if (!(constant_lanes(module, v4, C))) continue;
        bool holds = true;
        FOR_EACH_LANE(lane, match) { k0[lane] = (D[lane] - C[lane]); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 39, 0, match->root, v2))) continue;
        InstId r0 = make_lanes(match->module, type_id_of(module, match->root), k0);
        InstId r1 = v3;
        return REWRITE_ROOT(match, OpISub, r0, r1);
    }
    return NO_INST;
}

/* rest_of_sub: ISub(D, ISub(x, C)) => ISub(D + C, x) */
RULE rule_rest_of_sub(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    InstId v3 = operand(module, v2, 0);
    InstId v4 = operand(module, v2, 1);
    if (!(kind_of(module, v4) >= KIND_CONSTANT)) return NO_INST;
    uint64_t k0[MAX_LANES];
    uint64_t D[MAX_LANES];
    if (!(constant_lanes(module, v1, D))) return NO_INST;
    uint64_t C[MAX_LANES];
    if (!(constant_lanes(module, v4, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = (D[lane] + C[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 40, 0, match->root, v2))) return NO_INST;
    InstId r0 = make_lanes(match->module, type_id_of(module, match->root), k0);
    InstId r1 = v3;
    return REWRITE_ROOT(match, OpISub, r0, r1);
}

/* rest_of_rest: ISub(D, ISub(C, x)) => IAdd(x, D - C) */
RULE rule_rest_of_rest(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    InstId v3 = operand(module, v2, 0);
    if (!(kind_of(module, v3) >= KIND_CONSTANT)) return NO_INST;
    InstId v4 = operand(module, v2, 1);
    uint64_t k0[MAX_LANES];
    uint64_t D[MAX_LANES];
    if (!(constant_lanes(module, v1, D))) return NO_INST;
    uint64_t C[MAX_LANES];
    if (!(constant_lanes(module, v3, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = (D[lane] - C[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 41, 0, match->root, v2))) return NO_INST;
    InstId r0 = v4;
    InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
    return REWRITE_ROOT(match, OpIAdd, r0, r1);
}

/* mul_mul: IMul(IMul(x, C), D) => IMul(x, C * D) */
RULE rule_mul_mul(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(kind_of(module, v3) >= KIND_CONSTANT)) continue;
        uint64_t k0[MAX_LANES];
        uint64_t D[MAX_LANES];
        if (!(constant_lanes(module, v4, D))) continue;
        uint64_t C[MAX_LANES];
        if (!(constant_lanes(module, v3, C))) continue;
        bool holds = true;
        FOR_EACH_LANE(lane, match) { k0[lane] = (C[lane] * D[lane]); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 42, 0, match->root, v1))) continue;
        InstId r0 = v2;
        InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
        return REWRITE_ROOT(match, OpIMul, r0, r1);
    }
    return NO_INST;
}

/* add_offsets: IAdd(IAdd(x, C), IAdd(y, D)) => IAdd(IAdd(x, y), C + D) shrinks */
RULE rule_add_offsets(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(kind_of(module, v3) >= KIND_CONSTANT)) continue;
        for (uint32_t swap_v4 = 0; swap_v4 < 2; swap_v4++) {
            InstId v5 = operand(module, v4, 0 ^ swap_v4);
            InstId v6 = operand(module, v4, 1 ^ swap_v4);
            if (!(kind_of(module, v6) >= KIND_CONSTANT)) continue;
            uint64_t k0[MAX_LANES];
            if (!((dies_with(module, v1, match->root) ? 1 + 0 : 0) + (dies_with(module, v4, match->root) ? 1 + 0 : 0) >= 2)) continue;
            uint64_t C[MAX_LANES];
            if (!(constant_lanes(module, v3, C))) continue;
            uint64_t D[MAX_LANES];
            if (!(constant_lanes(module, v6, D))) continue;
            bool holds = true;
            FOR_EACH_LANE(lane, match) { k0[lane] = (C[lane] + D[lane]); }
            if (!(holds)) continue;
            if (!(COMMIT(match, 43, 0, match->root, v1, v4))) continue;
            InstId r0 = v2;
            InstId r1 = v5;
            InstId r2 = BUILD_PART(match, OpIAdd, type_id_of(module, match->root), r0, r1);
            InstId r3 = make_lanes(match->module, type_id_of(module, match->root), k0);
            return REWRITE_ROOT(match, OpIAdd, r2, r3);
        }
    }
    return NO_INST;
}

/* sub_offsets: ISub(IAdd(x, C), IAdd(y, D)) => IAdd(ISub(x, y), C - D) shrinks */
RULE rule_sub_offsets(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(kind_of(module, v3) >= KIND_CONSTANT)) continue;
        for (uint32_t swap_v4 = 0; swap_v4 < 2; swap_v4++) {
            InstId v5 = operand(module, v4, 0 ^ swap_v4);
            InstId v6 = operand(module, v4, 1 ^ swap_v4);
            if (!(kind_of(module, v6) >= KIND_CONSTANT)) continue;
            uint64_t k0[MAX_LANES];
            if (!((dies_with(module, v1, match->root) ? 1 + 0 : 0) + (dies_with(module, v4, match->root) ? 1 + 0 : 0) >= 2)) continue;
            uint64_t C[MAX_LANES];
            if (!(constant_lanes(module, v3, C))) continue;
            uint64_t D[MAX_LANES];
            if (!(constant_lanes(module, v6, D))) continue;
            bool holds = true;
            FOR_EACH_LANE(lane, match) { k0[lane] = (C[lane] - D[lane]); }
            if (!(holds)) continue;
            if (!(COMMIT(match, 44, 0, match->root, v1, v4))) continue;
            InstId r0 = v2;
            InstId r1 = v5;
            InstId r2 = BUILD_PART(match, OpISub, type_id_of(module, match->root), r0, r1);
            InstId r3 = make_lanes(match->module, type_id_of(module, match->root), k0);
            return REWRITE_ROOT(match, OpIAdd, r2, r3);
        }
    }
    return NO_INST;
}

/* add_past_term: IAdd(IAdd(IAdd(x, C), y), D) => IAdd(IAdd(x, y), C + D) shrinks */
RULE rule_add_past_term(Match *match, InstId v1, InstId v6) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        if (!((kind_of(module, v2) == OpIAdd))) continue;
        InstId v5 = operand(module, v1, 1 ^ swap_v1);
        for (uint32_t swap_v2 = 0; swap_v2 < 2; swap_v2++) {
            InstId v3 = operand(module, v2, 0 ^ swap_v2);
            InstId v4 = operand(module, v2, 1 ^ swap_v2);
            if (!(kind_of(module, v4) >= KIND_CONSTANT)) continue;
            uint64_t k0[MAX_LANES];
            if (!((dies_with(module, v1, match->root) ? 1 + (dies_with(module, v2, match->root) ? 1 + 0 : 0) : 0) >= 2)) continue;
            uint64_t D[MAX_LANES];
            if (!(constant_lanes(module, v6, D))) continue;
            uint64_t C[MAX_LANES];
            if (!(constant_lanes(module, v4, C))) continue;
            bool holds = true;
            FOR_EACH_LANE(lane, match) { k0[lane] = (C[lane] + D[lane]); }
            if (!(holds)) continue;
            if (!(COMMIT(match, 45, 0, match->root, v1, v2))) continue;
            InstId r0 = v3;
            InstId r1 = v5;
            InstId r2 = BUILD_PART(match, OpIAdd, type_id_of(module, match->root), r0, r1);
            InstId r3 = make_lanes(match->module, type_id_of(module, match->root), k0);
            return REWRITE_ROOT(match, OpIAdd, r2, r3);
        }
    }
    return NO_INST;
}

/* add_past_scale: IAdd(IMul(IAdd(x, C), D), E) => IAdd(IMul(x, D), C * D + E) shrinks */
RULE rule_add_past_scale(Match *match, InstId v1, InstId v6) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        if (!((kind_of(module, v2) == OpIAdd))) continue;
        InstId v5 = operand(module, v1, 1 ^ swap_v1);
        if (!(kind_of(module, v5) >= KIND_CONSTANT)) continue;
        for (uint32_t swap_v2 = 0; swap_v2 < 2; swap_v2++) {
            InstId v3 = operand(module, v2, 0 ^ swap_v2);
            InstId v4 = operand(module, v2, 1 ^ swap_v2);
            if (!(kind_of(module, v4) >= KIND_CONSTANT)) continue;
            uint64_t k0[MAX_LANES];
            if (!((dies_with(module, v1, match->root) ? 1 + (dies_with(module, v2, match->root) ? 1 + 0 : 0) : 0) >= 2)) continue;
            uint64_t E[MAX_LANES];
            if (!(constant_lanes(module, v6, E))) continue;
            uint64_t D[MAX_LANES];
            if (!(constant_lanes(module, v5, D))) continue;
            uint64_t C[MAX_LANES];
            if (!(constant_lanes(module, v4, C))) continue;
            bool holds = true;
            FOR_EACH_LANE(lane, match) { k0[lane] = ((C[lane] * D[lane]) + E[lane]); }
            if (!(holds)) continue;
            if (!(COMMIT(match, 46, 0, match->root, v1, v2))) continue;
            InstId r0 = v3;
            InstId r1 = v5;
            InstId r2 = BUILD_PART(match, OpIMul, type_id_of(module, match->root), r0, r1);
            InstId r3 = make_lanes(match->module, type_id_of(module, match->root), k0);
            return REWRITE_ROOT(match, OpIAdd, r2, r3);
        }
    }
    return NO_INST;
}

/* mul_past_offset: IMul(IAdd(IMul(x, C), D), E) => IAdd(IMul(x, C * E), D * E) shrinks */
RULE rule_mul_past_offset(Match *match, InstId v1, InstId v6) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        if (!((kind_of(module, v2) == OpIMul))) continue;
        InstId v5 = operand(module, v1, 1 ^ swap_v1);
        if (!(kind_of(module, v5) >= KIND_CONSTANT)) continue;
        for (uint32_t swap_v2 = 0; swap_v2 < 2; swap_v2++) {
            InstId v3 = operand(module, v2, 0 ^ swap_v2);
            InstId v4 = operand(module, v2, 1 ^ swap_v2);
            if (!(kind_of(module, v4) >= KIND_CONSTANT)) continue;
            uint64_t k0[MAX_LANES];
            uint64_t k1[MAX_LANES];
            if (!((dies_with(module, v1, match->root) ? 1 + (dies_with(module, v2, match->root) ? 1 + 0 : 0) : 0) >= 2)) continue;
            uint64_t E[MAX_LANES];
            if (!(constant_lanes(module, v6, E))) continue;
            uint64_t D[MAX_LANES];
            if (!(constant_lanes(module, v5, D))) continue;
            uint64_t C[MAX_LANES];
            if (!(constant_lanes(module, v4, C))) continue;
            bool holds = true;
            FOR_EACH_LANE(lane, match) { k0[lane] = (C[lane] * E[lane]); k1[lane] = (D[lane] * E[lane]); }
            if (!(holds)) continue;
            if (!(COMMIT(match, 47, 0, match->root, v1, v2))) continue;
            InstId r0 = v3;
            InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
            InstId r2 = BUILD_PART(match, OpIMul, type_id_of(module, match->root), r0, r1);
            InstId r3 = make_lanes(match->module, type_id_of(module, match->root), k1);
            return REWRITE_ROOT(match, OpIAdd, r2, r3);
        }
    }
    return NO_INST;
}

/* mul_shifted: IMul(ShiftLeftLogical(x, C), D) => IMul(x, D << C) if C < width(x) unproved 16 32 64 */
RULE rule_mul_shifted(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    if (!(kind_of(module, v3) >= KIND_CONSTANT)) return NO_INST;
    uint64_t k0[MAX_LANES];
    uint64_t D[MAX_LANES];
    if (!(constant_lanes(module, v4, D))) return NO_INST;
    uint64_t C[MAX_LANES];
    if (!(constant_lanes(module, v3, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= (C[lane] < (uint64_t)type_at(module, type_id_of(module, match->root))->width); k0[lane] = shift_left(D[lane], C[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 48, 0, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
    return REWRITE_ROOT(match, OpIMul, r0, r1);
}

/* shift_product: ShiftLeftLogical(IMul(x, D), C) => IMul(x, D << C) if C < width(x) shrinks unproved 16 32 64 */
RULE rule_shift_product(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(kind_of(module, v3) >= KIND_CONSTANT)) continue;
        uint64_t k0[MAX_LANES];
        if (!((dies_with(module, v1, match->root) ? 1 + 0 : 0) >= 1)) continue;
        uint64_t C[MAX_LANES];
        if (!(constant_lanes(module, v4, C))) continue;
        uint64_t D[MAX_LANES];
        if (!(constant_lanes(module, v3, D))) continue;
        bool holds = true;
        FOR_EACH_LANE(lane, match) { holds &= (C[lane] < (uint64_t)type_at(module, type_id_of(module, match->root))->width); k0[lane] = shift_left(D[lane], C[lane]); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 49, 0, match->root, v1))) continue;
        InstId r0 = v2;
        InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
        return REWRITE_ROOT(match, OpIMul, r0, r1);
    }
    return NO_INST;
}

/* mul_by_bit: IMul(x, ShiftLeftLogical(1, y)) => ShiftLeftLogical(x, y) */
RULE rule_mul_by_bit(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    InstId v3 = operand(module, v2, 0);
    if (!((kind_of(module, v3) == KIND_ONE))) return NO_INST;
    InstId v4 = operand(module, v2, 1);
    if (!(COMMIT(match, 50, 0, match->root, v2))) return NO_INST;
    InstId r0 = v1;
    InstId r1 = v4;
    return REWRITE_ROOT(match, OpShiftLeftLogical, r0, r1);
}

/* add_factor: IAdd(IMul(x, y), IMul(x, z)) => IMul(x, IAdd(y, z)) shrinks */
RULE rule_add_factor(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        for (uint32_t swap_v4 = 0; swap_v4 < 2; swap_v4++) {
            InstId v5 = operand(module, v4, 0 ^ swap_v4);
            InstId v6 = operand(module, v4, 1 ^ swap_v4);
            if (!(v5 == v2)) continue;
            if (!((dies_with(module, v1, match->root) ? 1 + 0 : 0) + (dies_with(module, v4, match->root) ? 1 + 0 : 0) >= 2)) continue;
            if (!(COMMIT(match, 51, 0, match->root, v1, v4))) continue;
            InstId r0 = v2;
            InstId r1 = v3;
            InstId r2 = v6;
            InstId r3 = BUILD_PART(match, OpIAdd, type_id_of(module, match->root), r1, r2);
            return REWRITE_ROOT(match, OpIMul, r0, r3);
        }
    }
    return NO_INST;
}

/* sub_factor: ISub(IMul(x, y), IMul(x, z)) => IMul(x, ISub(y, z)) shrinks */
RULE rule_sub_factor(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        for (uint32_t swap_v4 = 0; swap_v4 < 2; swap_v4++) {
            InstId v5 = operand(module, v4, 0 ^ swap_v4);
            InstId v6 = operand(module, v4, 1 ^ swap_v4);
            if (!(v5 == v2)) continue;
            if (!((dies_with(module, v1, match->root) ? 1 + 0 : 0) + (dies_with(module, v4, match->root) ? 1 + 0 : 0) >= 2)) continue;
            if (!(COMMIT(match, 52, 0, match->root, v1, v4))) continue;
            InstId r0 = v2;
            InstId r1 = v3;
            InstId r2 = v6;
            InstId r3 = BUILD_PART(match, OpISub, type_id_of(module, match->root), r1, r2);
            return REWRITE_ROOT(match, OpIMul, r0, r3);
        }
    }
    return NO_INST;
}

/* one_more: IAdd(IMul(x, C), x) => IMul(x, C + 1) shrinks */
RULE rule_one_more(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(kind_of(module, v3) >= KIND_CONSTANT)) continue;
        if (!(v2 == v4)) continue;
        uint64_t k0[MAX_LANES];
        if (!((dies_with(module, v1, match->root) ? 1 + 0 : 0) >= 1)) continue;
        uint64_t C[MAX_LANES];
        if (!(constant_lanes(module, v3, C))) continue;
        bool holds = true;
        FOR_EACH_LANE(lane, match) { k0[lane] = (C[lane] + UINT64_C(1)); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 53, 0, match->root, v1))) continue;
        InstId r0 = v4;
        InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
        return REWRITE_ROOT(match, OpIMul, r0, r1);
    }
    return NO_INST;
}

/* one_fewer: ISub(IMul(x, C), x) => IMul(x, C - 1) shrinks */
RULE rule_one_fewer(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(kind_of(module, v3) >= KIND_CONSTANT)) continue;
        if (!(v2 == v4)) continue;
        uint64_t k0[MAX_LANES];
        if (!((dies_with(module, v1, match->root) ? 1 + 0 : 0) >= 1)) continue;
        uint64_t C[MAX_LANES];
        if (!(constant_lanes(module, v3, C))) continue;
        bool holds = true;
        FOR_EACH_LANE(lane, match) { k0[lane] = (C[lane] - UINT64_C(1)); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 54, 0, match->root, v1))) continue;
        InstId r0 = v4;
        InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
        return REWRITE_ROOT(match, OpIMul, r0, r1);
    }
    return NO_INST;
}

/* and_zero: BitwiseAnd(x, 0) => 0 */
RULE rule_and_zero(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v1; (void)v2;
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(0); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 55, 0, match->root))) return NO_INST;
    return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
}

/* or_ones: BitwiseOr(x, -1) => -1 */
RULE rule_or_ones(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v1; (void)v2;
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = (-UINT64_C(1)); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 56, 0, match->root))) return NO_INST;
    return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
}

/* xor_zero: BitwiseXor(x, 0) => x */
RULE rule_xor_zero(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v2; (void)module;
    if (!(COMMIT(match, 57, 0, match->root))) return NO_INST;
    return replace_root(match, v1);
}

/* xor_ones: BitwiseXor(x, -1) => Not(x) */
RULE rule_xor_ones(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v2; (void)module;
    if (!(COMMIT(match, 58, 0, match->root))) return NO_INST;
    InstId r0 = v1;
    return REWRITE_ROOT(match, OpNot, r0);
}

/* xor_self: BitwiseXor(x, x) => 0 */
RULE rule_xor_self(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    if (!(v2 == v1)) return NO_INST;
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(0); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 59, 0, match->root))) return NO_INST;
    return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
}

/* xor_own_not: BitwiseXor(x, Not(x)) => -1 */
RULE rule_xor_own_not(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    InstId v3 = operand(module, v2, 0);
    if (!(v3 == v1)) return NO_INST;
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = (-UINT64_C(1)); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 60, 0, match->root, v2))) return NO_INST;
    return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
}

/* xor_cancel: BitwiseXor(BitwiseXor(x, y), y) => x */
RULE rule_xor_cancel(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(v3 == v4)) continue;
        if (!(COMMIT(match, 61, 0, match->root, v1))) continue;
        return replace_root(match, v2);
    }
    return NO_INST;
}

/* xor_nots: BitwiseXor(Not(x), Not(y)) => BitwiseXor(x, y) */
RULE rule_xor_nots(Match *match, InstId v1, InstId v3) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v4 = operand(module, v3, 0);
    if (!(COMMIT(match, 62, 0, match->root, v1, v3))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v4;
    return REWRITE_ROOT(match, OpBitwiseXor, r0, r1);
}

/* xor_not: BitwiseXor(Not(x), C) => BitwiseXor(x, ~C) */
RULE rule_xor_not(Match *match, InstId v1, InstId v3) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    uint64_t k0[MAX_LANES];
    uint64_t C[MAX_LANES];
    if (!(constant_lanes(module, v3, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = (~C[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 63, 0, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
    return REWRITE_ROOT(match, OpBitwiseXor, r0, r1);
}

/* not_xor: Not(BitwiseXor(x, C)) => BitwiseXor(x, ~C) */
RULE rule_not_xor(Match *match, InstId v1) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(kind_of(module, v3) >= KIND_CONSTANT)) continue;
        uint64_t k0[MAX_LANES];
        uint64_t C[MAX_LANES];
        if (!(constant_lanes(module, v3, C))) continue;
        bool holds = true;
        FOR_EACH_LANE(lane, match) { k0[lane] = (~C[lane]); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 64, 0, match->root, v1))) continue;
        InstId r0 = v2;
        InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
        return REWRITE_ROOT(match, OpBitwiseXor, r0, r1);
    }
    return NO_INST;
}

/* not_not: Not(Not(x)) => x */
RULE rule_not_not(Match *match, InstId v1) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    if (!(COMMIT(match, 65, 0, match->root, v1))) return NO_INST;
    return replace_root(match, v2);
}

/* reverse_twice: BitReverse(BitReverse(x)) => x */
RULE rule_reverse_twice(Match *match, InstId v1) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    if (!(COMMIT(match, 66, 0, match->root, v1))) return NO_INST;
    return replace_root(match, v2);
}

/* unit_BitwiseAnd: BitwiseAnd(x, -1) => x */
RULE rule_unit_BitwiseAnd(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v2; (void)module;
    if (!(COMMIT(match, 67, 0, match->root))) return NO_INST;
    return replace_root(match, v1);
}

/* unit_BitwiseOr: BitwiseOr(x, 0) => x */
RULE rule_unit_BitwiseOr(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v2; (void)module;
    if (!(COMMIT(match, 68, 0, match->root))) return NO_INST;
    return replace_root(match, v1);
}

/* self_BitwiseAnd: BitwiseAnd(x, x) => x */
RULE rule_self_BitwiseAnd(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)module;
    if (!(v2 == v1)) return NO_INST;
    if (!(COMMIT(match, 69, 0, match->root))) return NO_INST;
    return replace_root(match, v1);
}

/* self_BitwiseOr: BitwiseOr(x, x) => x */
RULE rule_self_BitwiseOr(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)module;
    if (!(v2 == v1)) return NO_INST;
    if (!(COMMIT(match, 70, 0, match->root))) return NO_INST;
    return replace_root(match, v1);
}

/* own_not_BitwiseAnd: BitwiseAnd(x, Not(x)) => 0 */
RULE rule_own_not_BitwiseAnd(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    InstId v3 = operand(module, v2, 0);
    if (!(v3 == v1)) return NO_INST;
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(0); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 71, 0, match->root, v2))) return NO_INST;
    return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
}

/* own_not_BitwiseOr: BitwiseOr(x, Not(x)) => -1 */
RULE rule_own_not_BitwiseOr(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    InstId v3 = operand(module, v2, 0);
    if (!(v3 == v1)) return NO_INST;
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = (-UINT64_C(1)); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 72, 0, match->root, v2))) return NO_INST;
    return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
}

/* again_BitwiseAnd: BitwiseAnd(BitwiseAnd(x, y), y) => BitwiseAnd(x, y) */
RULE rule_again_BitwiseAnd(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(v3 == v4)) continue;
        if (!(COMMIT(match, 73, 0, match->root, v1))) continue;
        return replace_root(match, v1);
    }
    return NO_INST;
}

/* again_BitwiseOr: BitwiseOr(BitwiseOr(x, y), y) => BitwiseOr(x, y) */
RULE rule_again_BitwiseOr(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(v3 == v4)) continue;
        if (!(COMMIT(match, 74, 0, match->root, v1))) continue;
        return replace_root(match, v1);
    }
    return NO_INST;
}

/* absorb_BitwiseAnd: BitwiseAnd(BitwiseOr(x, y), x) => x */
RULE rule_absorb_BitwiseAnd(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        if (!(v2 == v4)) continue;
        if (!(COMMIT(match, 75, 0, match->root, v1))) continue;
        return replace_root(match, v4);
    }
    return NO_INST;
}

/* absorb_BitwiseOr: BitwiseOr(BitwiseAnd(x, y), x) => x */
RULE rule_absorb_BitwiseOr(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        if (!(v2 == v4)) continue;
        if (!(COMMIT(match, 76, 0, match->root, v1))) continue;
        return replace_root(match, v4);
    }
    return NO_INST;
}

/* absorb_not_BitwiseAnd: BitwiseAnd(BitwiseOr(Not(x), y), x) => BitwiseAnd(x, y) */
RULE rule_absorb_not_BitwiseAnd(Match *match, InstId v1, InstId v5) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        if (!((kind_of(module, v2) == OpNot))) continue;
        InstId v4 = operand(module, v1, 1 ^ swap_v1);
        InstId v3 = operand(module, v2, 0);
        if (!(v3 == v5)) continue;
        if (!(COMMIT(match, 77, 0, match->root, v1, v2))) continue;
        InstId r0 = v5;
        InstId r1 = v4;
        return REWRITE_ROOT(match, OpBitwiseAnd, r0, r1);
    }
    return NO_INST;
}

/* absorb_not_BitwiseOr: BitwiseOr(BitwiseAnd(Not(x), y), x) => BitwiseOr(x, y) */
RULE rule_absorb_not_BitwiseOr(Match *match, InstId v1, InstId v5) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        if (!((kind_of(module, v2) == OpNot))) continue;
        InstId v4 = operand(module, v1, 1 ^ swap_v1);
        InstId v3 = operand(module, v2, 0);
        if (!(v3 == v5)) continue;
        if (!(COMMIT(match, 78, 0, match->root, v1, v2))) continue;
        InstId r0 = v5;
        InstId r1 = v4;
        return REWRITE_ROOT(match, OpBitwiseOr, r0, r1);
    }
    return NO_INST;
}

/* de_morgan_BitwiseAnd: BitwiseAnd(Not(x), Not(y)) => Not(BitwiseOr(x, y)) shrinks */
RULE rule_de_morgan_BitwiseAnd(Match *match, InstId v1, InstId v3) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v4 = operand(module, v3, 0);
    if (!((dies_with(module, v1, match->root) ? 1 + 0 : 0) + (dies_with(module, v3, match->root) ? 1 + 0 : 0) >= 2)) return NO_INST;
    if (!(COMMIT(match, 79, 0, match->root, v1, v3))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v4;
    InstId r2 = BUILD_PART(match, OpBitwiseOr, type_id_of(module, match->root), r0, r1);
    return REWRITE_ROOT(match, OpNot, r2);
}

/* de_morgan_BitwiseOr: BitwiseOr(Not(x), Not(y)) => Not(BitwiseAnd(x, y)) shrinks */
RULE rule_de_morgan_BitwiseOr(Match *match, InstId v1, InstId v3) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v4 = operand(module, v3, 0);
    if (!((dies_with(module, v1, match->root) ? 1 + 0 : 0) + (dies_with(module, v3, match->root) ? 1 + 0 : 0) >= 2)) return NO_INST;
    if (!(COMMIT(match, 80, 0, match->root, v1, v3))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v4;
    InstId r2 = BUILD_PART(match, OpBitwiseAnd, type_id_of(module, match->root), r0, r1);
    return REWRITE_ROOT(match, OpNot, r2);
}

/* factor_BitwiseAnd: BitwiseAnd(BitwiseOr(x, y), BitwiseOr(x, z)) => BitwiseOr(x, BitwiseAnd(y, z)) shrinks */
RULE rule_factor_BitwiseAnd(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        for (uint32_t swap_v4 = 0; swap_v4 < 2; swap_v4++) {
            InstId v5 = operand(module, v4, 0 ^ swap_v4);
            InstId v6 = operand(module, v4, 1 ^ swap_v4);
            if (!(v5 == v2)) continue;
            if (!((dies_with(module, v1, match->root) ? 1 + 0 : 0) + (dies_with(module, v4, match->root) ? 1 + 0 : 0) >= 2)) continue;
            if (!(COMMIT(match, 81, 0, match->root, v1, v4))) continue;
            InstId r0 = v2;
            InstId r1 = v3;
            InstId r2 = v6;
            InstId r3 = BUILD_PART(match, OpBitwiseAnd, type_id_of(module, match->root), r1, r2);
            return REWRITE_ROOT(match, OpBitwiseOr, r0, r3);
        }
    }
    return NO_INST;
}

/* factor_BitwiseOr: BitwiseOr(BitwiseAnd(x, y), BitwiseAnd(x, z)) => BitwiseAnd(x, BitwiseOr(y, z)) shrinks */
RULE rule_factor_BitwiseOr(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        for (uint32_t swap_v4 = 0; swap_v4 < 2; swap_v4++) {
            InstId v5 = operand(module, v4, 0 ^ swap_v4);
            InstId v6 = operand(module, v4, 1 ^ swap_v4);
            if (!(v5 == v2)) continue;
            if (!((dies_with(module, v1, match->root) ? 1 + 0 : 0) + (dies_with(module, v4, match->root) ? 1 + 0 : 0) >= 2)) continue;
            if (!(COMMIT(match, 82, 0, match->root, v1, v4))) continue;
            InstId r0 = v2;
            InstId r1 = v3;
            InstId r2 = v6;
            InstId r3 = BUILD_PART(match, OpBitwiseOr, type_id_of(module, match->root), r1, r2);
            return REWRITE_ROOT(match, OpBitwiseAnd, r0, r3);
        }
    }
    return NO_INST;
}

/* and_and: BitwiseAnd(BitwiseAnd(x, C), D) => BitwiseAnd(x, C & D) */
RULE rule_and_and(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(kind_of(module, v3) >= KIND_CONSTANT)) continue;
        uint64_t k0[MAX_LANES];
        uint64_t D[MAX_LANES];
        if (!(constant_lanes(module, v4, D))) continue;
        uint64_t C[MAX_LANES];
        if (!(constant_lanes(module, v3, C))) continue;
        bool holds = true;
        FOR_EACH_LANE(lane, match) { k0[lane] = (C[lane] & D[lane]); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 83, 0, match->root, v1))) continue;
        InstId r0 = v2;
        InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
        return REWRITE_ROOT(match, OpBitwiseAnd, r0, r1);
    }
    return NO_INST;
}

/* or_or: BitwiseOr(BitwiseOr(x, C), D) => BitwiseOr(x, C | D) */
RULE rule_or_or(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(kind_of(module, v3) >= KIND_CONSTANT)) continue;
        uint64_t k0[MAX_LANES];
        uint64_t D[MAX_LANES];
        if (!(constant_lanes(module, v4, D))) continue;
        uint64_t C[MAX_LANES];
        if (!(constant_lanes(module, v3, C))) continue;
        bool holds = true;
        FOR_EACH_LANE(lane, match) { k0[lane] = (C[lane] | D[lane]); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 84, 0, match->root, v1))) continue;
        InstId r0 = v2;
        InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
        return REWRITE_ROOT(match, OpBitwiseOr, r0, r1);
    }
    return NO_INST;
}

/* xor_xor: BitwiseXor(BitwiseXor(x, C), D) => BitwiseXor(x, C ^ D) */
RULE rule_xor_xor(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(kind_of(module, v3) >= KIND_CONSTANT)) continue;
        uint64_t k0[MAX_LANES];
        uint64_t D[MAX_LANES];
        if (!(constant_lanes(module, v4, D))) continue;
        uint64_t C[MAX_LANES];
        if (!(constant_lanes(module, v3, C))) continue;
        bool holds = true;
        FOR_EACH_LANE(lane, match) { k0[lane] = (C[lane] ^ D[lane]); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 85, 0, match->root, v1))) continue;
        InstId r0 = v2;
        InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
        return REWRITE_ROOT(match, OpBitwiseXor, r0, r1);
    }
    return NO_INST;
}

/* or_masks: BitwiseOr(BitwiseAnd(x, C), BitwiseAnd(x, D)) => BitwiseAnd(x, C | D) */
RULE rule_or_masks(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(kind_of(module, v3) >= KIND_CONSTANT)) continue;
        for (uint32_t swap_v4 = 0; swap_v4 < 2; swap_v4++) {
            InstId v5 = operand(module, v4, 0 ^ swap_v4);
            InstId v6 = operand(module, v4, 1 ^ swap_v4);
            if (!(kind_of(module, v6) >= KIND_CONSTANT)) continue;
            if (!(v5 == v2)) continue;
            uint64_t k0[MAX_LANES];
            uint64_t C[MAX_LANES];
            if (!(constant_lanes(module, v3, C))) continue;
            uint64_t D[MAX_LANES];
            if (!(constant_lanes(module, v6, D))) continue;
            bool holds = true;
            FOR_EACH_LANE(lane, match) { k0[lane] = (C[lane] | D[lane]); }
            if (!(holds)) continue;
            if (!(COMMIT(match, 86, 0, match->root, v1, v4))) continue;
            InstId r0 = v2;
            InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
            return REWRITE_ROOT(match, OpBitwiseAnd, r0, r1);
        }
    }
    return NO_INST;
}

/* xor_masks: BitwiseXor(BitwiseAnd(x, C), BitwiseAnd(x, D)) => BitwiseAnd(x, C ^ D) */
RULE rule_xor_masks(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(kind_of(module, v3) >= KIND_CONSTANT)) continue;
        for (uint32_t swap_v4 = 0; swap_v4 < 2; swap_v4++) {
            InstId v5 = operand(module, v4, 0 ^ swap_v4);
            InstId v6 = operand(module, v4, 1 ^ swap_v4);
            if (!(kind_of(module, v6) >= KIND_CONSTANT)) continue;
            if (!(v5 == v2)) continue;
            uint64_t k0[MAX_LANES];
            uint64_t C[MAX_LANES];
            if (!(constant_lanes(module, v3, C))) continue;
            uint64_t D[MAX_LANES];
            if (!(constant_lanes(module, v6, D))) continue;
            bool holds = true;
            FOR_EACH_LANE(lane, match) { k0[lane] = (C[lane] ^ D[lane]); }
            if (!(holds)) continue;
            if (!(COMMIT(match, 87, 0, match->root, v1, v4))) continue;
            InstId r0 = v2;
            InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
            return REWRITE_ROOT(match, OpBitwiseAnd, r0, r1);
        }
    }
    return NO_INST;
}

/* add_masks: IAdd(BitwiseAnd(x, C), BitwiseAnd(x, D)) => BitwiseAnd(x, C | D) if C & D == 0 */
RULE rule_add_masks(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(kind_of(module, v3) >= KIND_CONSTANT)) continue;
        for (uint32_t swap_v4 = 0; swap_v4 < 2; swap_v4++) {
            InstId v5 = operand(module, v4, 0 ^ swap_v4);
            InstId v6 = operand(module, v4, 1 ^ swap_v4);
            if (!(kind_of(module, v6) >= KIND_CONSTANT)) continue;
            if (!(v5 == v2)) continue;
            uint64_t k0[MAX_LANES];
            uint64_t C[MAX_LANES];
            if (!(constant_lanes(module, v3, C))) continue;
            uint64_t D[MAX_LANES];
            if (!(constant_lanes(module, v6, D))) continue;
            bool holds = true;
            FOR_EACH_LANE(lane, match) { holds &= ((C[lane] & D[lane]) == UINT64_C(0)); k0[lane] = (C[lane] | D[lane]); }
            if (!(holds)) continue;
            if (!(COMMIT(match, 88, 0, match->root, v1, v4))) continue;
            InstId r0 = v2;
            InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
            return REWRITE_ROOT(match, OpBitwiseAnd, r0, r1);
        }
    }
    return NO_INST;
}

/* sub_mask: ISub(x, BitwiseAnd(x, C)) => BitwiseAnd(x, ~C) */
RULE rule_sub_mask(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    for (uint32_t swap_v2 = 0; swap_v2 < 2; swap_v2++) {
        InstId v3 = operand(module, v2, 0 ^ swap_v2);
        InstId v4 = operand(module, v2, 1 ^ swap_v2);
        if (!(kind_of(module, v4) >= KIND_CONSTANT)) continue;
        if (!(v3 == v1)) continue;
        uint64_t k0[MAX_LANES];
        uint64_t C[MAX_LANES];
        if (!(constant_lanes(module, v4, C))) continue;
        bool holds = true;
        FOR_EACH_LANE(lane, match) { k0[lane] = (~C[lane]); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 89, 0, match->root, v2))) continue;
        InstId r0 = v1;
        InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
        return REWRITE_ROOT(match, OpBitwiseAnd, r0, r1);
    }
    return NO_INST;
}

/* or_refills: BitwiseOr(BitwiseAnd(x, C), D) => BitwiseOr(x, D) if C | D == ones(x) */
RULE rule_or_refills(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(kind_of(module, v3) >= KIND_CONSTANT)) continue;
        uint64_t D[MAX_LANES];
        if (!(constant_lanes(module, v4, D))) continue;
        uint64_t C[MAX_LANES];
        if (!(constant_lanes(module, v3, C))) continue;
        bool holds = true;
        FOR_EACH_LANE(lane, match) { holds &= ((C[lane] | D[lane]) == width_mask(type_at(module, type_id_of(module, match->root))->width)); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 90, 0, match->root, v1))) continue;
        InstId r0 = v2;
        InstId r1 = v4;
        return REWRITE_ROOT(match, OpBitwiseOr, r0, r1);
    }
    return NO_INST;
}

/* and_plus_or: IAdd(BitwiseAnd(x, y), BitwiseOr(x, y)) => IAdd(x, y) */
RULE rule_and_plus_or(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        for (uint32_t swap_v4 = 0; swap_v4 < 2; swap_v4++) {
            InstId v5 = operand(module, v4, 0 ^ swap_v4);
            InstId v6 = operand(module, v4, 1 ^ swap_v4);
            if (!(v5 == v2)) continue;
            if (!(v6 == v3)) continue;
            if (!(COMMIT(match, 91, 0, match->root, v1, v4))) continue;
            InstId r0 = v2;
            InstId r1 = v3;
            return REWRITE_ROOT(match, OpIAdd, r0, r1);
        }
    }
    return NO_INST;
}

/* or_less_and_ISub: ISub(BitwiseOr(x, y), BitwiseAnd(x, y)) => BitwiseXor(x, y) */
RULE rule_or_less_and_ISub(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        for (uint32_t swap_v4 = 0; swap_v4 < 2; swap_v4++) {
            InstId v5 = operand(module, v4, 0 ^ swap_v4);
            InstId v6 = operand(module, v4, 1 ^ swap_v4);
            if (!(v5 == v2)) continue;
            if (!(v6 == v3)) continue;
            if (!(COMMIT(match, 92, 0, match->root, v1, v4))) continue;
            InstId r0 = v2;
            InstId r1 = v3;
            return REWRITE_ROOT(match, OpBitwiseXor, r0, r1);
        }
    }
    return NO_INST;
}

/* or_less_and_BitwiseXor: BitwiseXor(BitwiseOr(x, y), BitwiseAnd(x, y)) => BitwiseXor(x, y) */
RULE rule_or_less_and_BitwiseXor(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        for (uint32_t swap_v4 = 0; swap_v4 < 2; swap_v4++) {
            InstId v5 = operand(module, v4, 0 ^ swap_v4);
            InstId v6 = operand(module, v4, 1 ^ swap_v4);
            if (!(v5 == v2)) continue;
            if (!(v6 == v3)) continue;
            if (!(COMMIT(match, 93, 0, match->root, v1, v4))) continue;
            InstId r0 = v2;
            InstId r1 = v3;
            return REWRITE_ROOT(match, OpBitwiseXor, r0, r1);
        }
    }
    return NO_INST;
}

/* by_zero_ShiftLeftLogical: ShiftLeftLogical(x, 0) => x */
RULE rule_by_zero_ShiftLeftLogical(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v2; (void)module;
    if (!(COMMIT(match, 94, 0, match->root))) return NO_INST;
    return replace_root(match, v1);
}

/* by_zero_ShiftRightLogical: ShiftRightLogical(x, 0) => x */
RULE rule_by_zero_ShiftRightLogical(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v2; (void)module;
    if (!(COMMIT(match, 95, 0, match->root))) return NO_INST;
    return replace_root(match, v1);
}

/* by_zero_ShiftRightArithmetic: ShiftRightArithmetic(x, 0) => x */
RULE rule_by_zero_ShiftRightArithmetic(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v2; (void)module;
    if (!(COMMIT(match, 96, 0, match->root))) return NO_INST;
    return replace_root(match, v1);
}

/* of_zero_ShiftLeftLogical: ShiftLeftLogical(0, y) => 0 */
RULE rule_of_zero_ShiftLeftLogical(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v1; (void)v2;
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(0); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 97, 0, match->root))) return NO_INST;
    return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
}

/* of_zero_ShiftRightLogical: ShiftRightLogical(0, y) => 0 */
RULE rule_of_zero_ShiftRightLogical(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v1; (void)v2;
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(0); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 98, 0, match->root))) return NO_INST;
    return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
}

/* of_zero_ShiftRightArithmetic: ShiftRightArithmetic(0, y) => 0 */
RULE rule_of_zero_ShiftRightArithmetic(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v1; (void)v2;
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(0); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 99, 0, match->root))) return NO_INST;
    return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
}

/* shift_twice_ShiftLeftLogical: ShiftLeftLogical(ShiftLeftLogical(x, C), D) => ShiftLeftLogical(x, C + D) if C | D < width(x) and C + D < width(x) */
RULE rule_shift_twice_ShiftLeftLogical(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    if (!(kind_of(module, v3) >= KIND_CONSTANT)) return NO_INST;
    uint64_t k0[MAX_LANES];
    uint64_t D[MAX_LANES];
    if (!(constant_lanes(module, v4, D))) return NO_INST;
    uint64_t C[MAX_LANES];
    if (!(constant_lanes(module, v3, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= (((C[lane] | D[lane]) < (uint64_t)type_at(module, type_id_of(module, match->root))->width) && ((C[lane] + D[lane]) < (uint64_t)type_at(module, type_id_of(module, match->root))->width)); k0[lane] = (C[lane] + D[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 100, 0, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
    return REWRITE_ROOT(match, OpShiftLeftLogical, r0, r1);
}

/* shift_twice_ShiftRightLogical: ShiftRightLogical(ShiftRightLogical(x, C), D) => ShiftRightLogical(x, C + D) if C | D < width(x) and C + D < width(x) */
RULE rule_shift_twice_ShiftRightLogical(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    if (!(kind_of(module, v3) >= KIND_CONSTANT)) return NO_INST;
    uint64_t k0[MAX_LANES];
    uint64_t D[MAX_LANES];
    if (!(constant_lanes(module, v4, D))) return NO_INST;
    uint64_t C[MAX_LANES];
    if (!(constant_lanes(module, v3, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= (((C[lane] | D[lane]) < (uint64_t)type_at(module, type_id_of(module, match->root))->width) && ((C[lane] + D[lane]) < (uint64_t)type_at(module, type_id_of(module, match->root))->width)); k0[lane] = (C[lane] + D[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 101, 0, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
    return REWRITE_ROOT(match, OpShiftRightLogical, r0, r1);
}

/* shift_twice_ShiftRightArithmetic: ShiftRightArithmetic(ShiftRightArithmetic(x, C), D) => ShiftRightArithmetic(x, C + D) if C | D < width(x) and C + D < width(x) */
RULE rule_shift_twice_ShiftRightArithmetic(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    if (!(kind_of(module, v3) >= KIND_CONSTANT)) return NO_INST;
    uint64_t k0[MAX_LANES];
    uint64_t D[MAX_LANES];
    if (!(constant_lanes(module, v4, D))) return NO_INST;
    uint64_t C[MAX_LANES];
    if (!(constant_lanes(module, v3, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= (((C[lane] | D[lane]) < (uint64_t)type_at(module, type_id_of(module, match->root))->width) && ((C[lane] + D[lane]) < (uint64_t)type_at(module, type_id_of(module, match->root))->width)); k0[lane] = (C[lane] + D[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 102, 0, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
    return REWRITE_ROOT(match, OpShiftRightArithmetic, r0, r1);
}

/* shift_out_ShiftLeftLogical: ShiftLeftLogical(ShiftLeftLogical(x, C), D) => 0 if C | D < width(x) and C + D >= width(x) */
RULE rule_shift_out_ShiftLeftLogical(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v3 = operand(module, v1, 1);
    if (!(kind_of(module, v3) >= KIND_CONSTANT)) return NO_INST;
    uint64_t k0[MAX_LANES];
    uint64_t D[MAX_LANES];
    if (!(constant_lanes(module, v4, D))) return NO_INST;
    uint64_t C[MAX_LANES];
    if (!(constant_lanes(module, v3, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= (((C[lane] | D[lane]) < (uint64_t)type_at(module, type_id_of(module, match->root))->width) && ((C[lane] + D[lane]) >= (uint64_t)type_at(module, type_id_of(module, match->root))->width)); k0[lane] = UINT64_C(0); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 103, 0, match->root, v1))) return NO_INST;
    return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
}

/* shift_out_ShiftRightLogical: ShiftRightLogical(ShiftRightLogical(x, C), D) => 0 if C | D < width(x) and C + D >= width(x) */
RULE rule_shift_out_ShiftRightLogical(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v3 = operand(module, v1, 1);
    if (!(kind_of(module, v3) >= KIND_CONSTANT)) return NO_INST;
    uint64_t k0[MAX_LANES];
    uint64_t D[MAX_LANES];
    if (!(constant_lanes(module, v4, D))) return NO_INST;
    uint64_t C[MAX_LANES];
    if (!(constant_lanes(module, v3, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= (((C[lane] | D[lane]) < (uint64_t)type_at(module, type_id_of(module, match->root))->width) && ((C[lane] + D[lane]) >= (uint64_t)type_at(module, type_id_of(module, match->root))->width)); k0[lane] = UINT64_C(0); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 104, 0, match->root, v1))) return NO_INST;
    return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
}

/* shift_ones: ShiftRightArithmetic(-1, y) => -1 */
RULE rule_shift_ones(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v1; (void)v2;
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = (-UINT64_C(1)); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 105, 0, match->root))) return NO_INST;
    return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
}

/* shift_to_sign: ShiftRightArithmetic(ShiftRightArithmetic(x, C), D) => ShiftRightArithmetic(x, width(x) - 1) if C | D < width(x) and C + D >= width(x) */
RULE rule_shift_to_sign(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    if (!(kind_of(module, v3) >= KIND_CONSTANT)) return NO_INST;
    uint64_t k0[MAX_LANES];
    uint64_t D[MAX_LANES];
    if (!(constant_lanes(module, v4, D))) return NO_INST;
    uint64_t C[MAX_LANES];
    if (!(constant_lanes(module, v3, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= (((C[lane] | D[lane]) < (uint64_t)type_at(module, type_id_of(module, match->root))->width) && ((C[lane] + D[lane]) >= (uint64_t)type_at(module, type_id_of(module, match->root))->width)); k0[lane] = ((uint64_t)type_at(module, type_id_of(module, match->root))->width - UINT64_C(1)); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 106, 0, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
    return REWRITE_ROOT(match, OpShiftRightArithmetic, r0, r1);
}

/* sign_of_shift: ShiftRightLogical(ShiftRightArithmetic(x, C), D) => ShiftRightLogical(x, D) if D == width(x) - 1 */
RULE rule_sign_of_shift(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    if (!(kind_of(module, v3) >= KIND_CONSTANT)) return NO_INST;
    uint64_t D[MAX_LANES];
    if (!(constant_lanes(module, v4, D))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= (D[lane] == ((uint64_t)type_at(module, type_id_of(module, match->root))->width - UINT64_C(1))); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 107, 0, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v4;
    return REWRITE_ROOT(match, OpShiftRightLogical, r0, r1);
}

/* clear_high: ShiftRightLogical(ShiftLeftLogical(x, C), D) => BitwiseAnd(x, ones(x) >> C) if C == D */
RULE rule_clear_high(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    if (!(kind_of(module, v3) >= KIND_CONSTANT)) return NO_INST;
    uint64_t k0[MAX_LANES];
    uint64_t D[MAX_LANES];
    if (!(constant_lanes(module, v4, D))) return NO_INST;
    uint64_t C[MAX_LANES];
    if (!(constant_lanes(module, v3, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= (C[lane] == D[lane]); k0[lane] = shift_right(width_mask(type_at(module, type_id_of(module, match->root))->width), C[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 108, 0, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
    return REWRITE_ROOT(match, OpBitwiseAnd, r0, r1);
}

/* clear_low_ShiftRightLogical: ShiftLeftLogical(ShiftRightLogical(x, C), D) => BitwiseAnd(x, ones(x) << C) if C == D */
RULE rule_clear_low_ShiftRightLogical(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    if (!(kind_of(module, v3) >= KIND_CONSTANT)) return NO_INST;
    uint64_t k0[MAX_LANES];
    uint64_t D[MAX_LANES];
    if (!(constant_lanes(module, v4, D))) return NO_INST;
    uint64_t C[MAX_LANES];
    if (!(constant_lanes(module, v3, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= (C[lane] == D[lane]); k0[lane] = shift_left(width_mask(type_at(module, type_id_of(module, match->root))->width), C[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 109, 0, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
    return REWRITE_ROOT(match, OpBitwiseAnd, r0, r1);
}

/* clear_low_ShiftRightArithmetic: ShiftLeftLogical(ShiftRightArithmetic(x, C), D) => BitwiseAnd(x, ones(x) << C) if C == D */
RULE rule_clear_low_ShiftRightArithmetic(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    if (!(kind_of(module, v3) >= KIND_CONSTANT)) return NO_INST;
    uint64_t k0[MAX_LANES];
    uint64_t D[MAX_LANES];
    if (!(constant_lanes(module, v4, D))) return NO_INST;
    uint64_t C[MAX_LANES];
    if (!(constant_lanes(module, v3, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= (C[lane] == D[lane]); k0[lane] = shift_left(width_mask(type_at(module, type_id_of(module, match->root))->width), C[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 110, 0, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
    return REWRITE_ROOT(match, OpBitwiseAnd, r0, r1);
}

/* round_down_ShiftRightLogical: IMul(ShiftRightLogical(x, C), D) => BitwiseAnd(x, -D) if is_power_of_two(D) and log2(D) == C */
RULE rule_round_down_ShiftRightLogical(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    if (!(kind_of(module, v3) >= KIND_CONSTANT)) return NO_INST;
    uint64_t k0[MAX_LANES];
    uint64_t D[MAX_LANES];
    if (!(constant_lanes(module, v4, D))) return NO_INST;
    uint64_t C[MAX_LANES];
    if (!(constant_lanes(module, v3, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= (is_power_of_two(D[lane]) && ((uint64_t)trailing_zeros(D[lane]) == C[lane])); k0[lane] = (-D[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 111, 0, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
    return REWRITE_ROOT(match, OpBitwiseAnd, r0, r1);
}

/* round_down_ShiftRightArithmetic: IMul(ShiftRightArithmetic(x, C), D) => BitwiseAnd(x, -D) if is_power_of_two(D) and log2(D) == C */
RULE rule_round_down_ShiftRightArithmetic(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    if (!(kind_of(module, v3) >= KIND_CONSTANT)) return NO_INST;
    uint64_t k0[MAX_LANES];
    uint64_t D[MAX_LANES];
    if (!(constant_lanes(module, v4, D))) return NO_INST;
    uint64_t C[MAX_LANES];
    if (!(constant_lanes(module, v3, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= (is_power_of_two(D[lane]) && ((uint64_t)trailing_zeros(D[lane]) == C[lane])); k0[lane] = (-D[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 112, 0, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
    return REWRITE_ROOT(match, OpBitwiseAnd, r0, r1);
}

/* field_back_ShiftRightLogical: ShiftLeftLogical(BitwiseAnd(ShiftRightLogical(x, C), E), D) => BitwiseAnd(x, E << C) if C == D */
RULE rule_field_back_ShiftRightLogical(Match *match, InstId v1, InstId v6) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        if (!((kind_of(module, v2) == OpShiftRightLogical))) continue;
        InstId v5 = operand(module, v1, 1 ^ swap_v1);
        if (!(kind_of(module, v5) >= KIND_CONSTANT)) continue;
        InstId v3 = operand(module, v2, 0);
        InstId v4 = operand(module, v2, 1);
        if (!(kind_of(module, v4) >= KIND_CONSTANT)) continue;
        uint64_t k0[MAX_LANES];
        uint64_t D[MAX_LANES];
        if (!(constant_lanes(module, v6, D))) continue;
        uint64_t E[MAX_LANES];
        if (!(constant_lanes(module, v5, E))) continue;
        uint64_t C[MAX_LANES];
        if (!(constant_lanes(module, v4, C))) continue;
        bool holds = true;
        FOR_EACH_LANE(lane, match) { holds &= (C[lane] == D[lane]); k0[lane] = shift_left(E[lane], C[lane]); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 113, 0, match->root, v1, v2))) continue;
        InstId r0 = v3;
        InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
        return REWRITE_ROOT(match, OpBitwiseAnd, r0, r1);
    }
    return NO_INST;
}

/* field_back_ShiftRightArithmetic: ShiftLeftLogical(BitwiseAnd(ShiftRightArithmetic(x, C), E), D) => BitwiseAnd(x, E << C) if C == D */
RULE rule_field_back_ShiftRightArithmetic(Match *match, InstId v1, InstId v6) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        if (!((kind_of(module, v2) == OpShiftRightArithmetic))) continue;
        InstId v5 = operand(module, v1, 1 ^ swap_v1);
        if (!(kind_of(module, v5) >= KIND_CONSTANT)) continue;
        InstId v3 = operand(module, v2, 0);
        InstId v4 = operand(module, v2, 1);
        if (!(kind_of(module, v4) >= KIND_CONSTANT)) continue;
        uint64_t k0[MAX_LANES];
        uint64_t D[MAX_LANES];
        if (!(constant_lanes(module, v6, D))) continue;
        uint64_t E[MAX_LANES];
        if (!(constant_lanes(module, v5, E))) continue;
        uint64_t C[MAX_LANES];
        if (!(constant_lanes(module, v4, C))) continue;
        bool holds = true;
        FOR_EACH_LANE(lane, match) { holds &= (C[lane] == D[lane]); k0[lane] = shift_left(E[lane], C[lane]); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 114, 0, match->root, v1, v2))) continue;
        InstId r0 = v3;
        InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
        return REWRITE_ROOT(match, OpBitwiseAnd, r0, r1);
    }
    return NO_INST;
}

/* left_shifts_BitwiseAnd: BitwiseAnd(ShiftLeftLogical(x, z), ShiftLeftLogical(y, z)) => ShiftLeftLogical(BitwiseAnd(x, y), z) shrinks */
RULE rule_left_shifts_BitwiseAnd(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    InstId v5 = operand(module, v4, 0);
    InstId v6 = operand(module, v4, 1);
    if (!(v6 == v3)) return NO_INST;
    if (!((dies_with(module, v1, match->root) ? 1 + 0 : 0) + (dies_with(module, v4, match->root) ? 1 + 0 : 0) >= 2)) return NO_INST;
    if (!(COMMIT(match, 115, 0, match->root, v1, v4))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v5;
    InstId r2 = BUILD_PART(match, OpBitwiseAnd, type_id_of(module, match->root), r0, r1);
    InstId r3 = v3;
    return REWRITE_ROOT(match, OpShiftLeftLogical, r2, r3);
}

/* left_shifts_BitwiseOr: BitwiseOr(ShiftLeftLogical(x, z), ShiftLeftLogical(y, z)) => ShiftLeftLogical(BitwiseOr(x, y), z) shrinks */
RULE rule_left_shifts_BitwiseOr(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    InstId v5 = operand(module, v4, 0);
    InstId v6 = operand(module, v4, 1);
    if (!(v6 == v3)) return NO_INST;
    if (!((dies_with(module, v1, match->root) ? 1 + 0 : 0) + (dies_with(module, v4, match->root) ? 1 + 0 : 0) >= 2)) return NO_INST;
    if (!(COMMIT(match, 116, 0, match->root, v1, v4))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v5;
    InstId r2 = BUILD_PART(match, OpBitwiseOr, type_id_of(module, match->root), r0, r1);
    InstId r3 = v3;
    return REWRITE_ROOT(match, OpShiftLeftLogical, r2, r3);
}

/* left_shifts_BitwiseXor: BitwiseXor(ShiftLeftLogical(x, z), ShiftLeftLogical(y, z)) => ShiftLeftLogical(BitwiseXor(x, y), z) shrinks */
RULE rule_left_shifts_BitwiseXor(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    InstId v5 = operand(module, v4, 0);
    InstId v6 = operand(module, v4, 1);
    if (!(v6 == v3)) return NO_INST;
    if (!((dies_with(module, v1, match->root) ? 1 + 0 : 0) + (dies_with(module, v4, match->root) ? 1 + 0 : 0) >= 2)) return NO_INST;
    if (!(COMMIT(match, 117, 0, match->root, v1, v4))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v5;
    InstId r2 = BUILD_PART(match, OpBitwiseXor, type_id_of(module, match->root), r0, r1);
    InstId r3 = v3;
    return REWRITE_ROOT(match, OpShiftLeftLogical, r2, r3);
}

/* right_shifts_BitwiseAnd: BitwiseAnd(ShiftRightLogical(x, z), ShiftRightLogical(y, z)) => ShiftRightLogical(BitwiseAnd(x, y), z) shrinks */
RULE rule_right_shifts_BitwiseAnd(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    InstId v5 = operand(module, v4, 0);
    InstId v6 = operand(module, v4, 1);
    if (!(v6 == v3)) return NO_INST;
    if (!((dies_with(module, v1, match->root) ? 1 + 0 : 0) + (dies_with(module, v4, match->root) ? 1 + 0 : 0) >= 2)) return NO_INST;
    if (!(COMMIT(match, 118, 0, match->root, v1, v4))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v5;
    InstId r2 = BUILD_PART(match, OpBitwiseAnd, type_id_of(module, match->root), r0, r1);
    InstId r3 = v3;
    return REWRITE_ROOT(match, OpShiftRightLogical, r2, r3);
}

/* right_shifts_BitwiseOr: BitwiseOr(ShiftRightLogical(x, z), ShiftRightLogical(y, z)) => ShiftRightLogical(BitwiseOr(x, y), z) shrinks */
RULE rule_right_shifts_BitwiseOr(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    InstId v5 = operand(module, v4, 0);
    InstId v6 = operand(module, v4, 1);
    if (!(v6 == v3)) return NO_INST;
    if (!((dies_with(module, v1, match->root) ? 1 + 0 : 0) + (dies_with(module, v4, match->root) ? 1 + 0 : 0) >= 2)) return NO_INST;
    if (!(COMMIT(match, 119, 0, match->root, v1, v4))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v5;
    InstId r2 = BUILD_PART(match, OpBitwiseOr, type_id_of(module, match->root), r0, r1);
    InstId r3 = v3;
    return REWRITE_ROOT(match, OpShiftRightLogical, r2, r3);
}

/* right_shifts_BitwiseXor: BitwiseXor(ShiftRightLogical(x, z), ShiftRightLogical(y, z)) => ShiftRightLogical(BitwiseXor(x, y), z) shrinks */
RULE rule_right_shifts_BitwiseXor(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    InstId v5 = operand(module, v4, 0);
    InstId v6 = operand(module, v4, 1);
    if (!(v6 == v3)) return NO_INST;
    if (!((dies_with(module, v1, match->root) ? 1 + 0 : 0) + (dies_with(module, v4, match->root) ? 1 + 0 : 0) >= 2)) return NO_INST;
    if (!(COMMIT(match, 120, 0, match->root, v1, v4))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v5;
    InstId r2 = BUILD_PART(match, OpBitwiseXor, type_id_of(module, match->root), r0, r1);
    InstId r3 = v3;
    return REWRITE_ROOT(match, OpShiftRightLogical, r2, r3);
}

/* difference_IEqual: IEqual(ISub(x, y), 0) => IEqual(x, y) */
RULE rule_difference_IEqual(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module; (void)v4;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    if (!(COMMIT(match, 121, 0, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v3;
    return REWRITE_ROOT(match, OpIEqual, r0, r1);
}

/* difference_INotEqual: INotEqual(ISub(x, y), 0) => INotEqual(x, y) */
RULE rule_difference_INotEqual(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module; (void)v4;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    if (!(COMMIT(match, 122, 0, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v3;
    return REWRITE_ROOT(match, OpINotEqual, r0, r1);
}

/* differing_IEqual: IEqual(BitwiseXor(x, y), 0) => IEqual(x, y) */
RULE rule_differing_IEqual(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module; (void)v4;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(COMMIT(match, 123, 0, match->root, v1))) continue;
        InstId r0 = v2;
        InstId r1 = v3;
        return REWRITE_ROOT(match, OpIEqual, r0, r1);
    }
    return NO_INST;
}

/* differing_INotEqual: INotEqual(BitwiseXor(x, y), 0) => INotEqual(x, y) */
RULE rule_differing_INotEqual(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module; (void)v4;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(COMMIT(match, 124, 0, match->root, v1))) continue;
        InstId r0 = v2;
        InstId r1 = v3;
        return REWRITE_ROOT(match, OpINotEqual, r0, r1);
    }
    return NO_INST;
}

/* same_addend_IEqual: IEqual(IAdd(x, z), IAdd(y, z)) => IEqual(x, y) */
RULE rule_same_addend_IEqual(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        for (uint32_t swap_v4 = 0; swap_v4 < 2; swap_v4++) {
            InstId v5 = operand(module, v4, 0 ^ swap_v4);
            InstId v6 = operand(module, v4, 1 ^ swap_v4);
            if (!(v6 == v3)) continue;
            if (!(COMMIT(match, 125, 0, match->root, v1, v4))) continue;
            InstId r0 = v2;
            InstId r1 = v5;
            return REWRITE_ROOT(match, OpIEqual, r0, r1);
        }
    }
    return NO_INST;
}

/* same_addend_INotEqual: INotEqual(IAdd(x, z), IAdd(y, z)) => INotEqual(x, y) */
RULE rule_same_addend_INotEqual(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        for (uint32_t swap_v4 = 0; swap_v4 < 2; swap_v4++) {
            InstId v5 = operand(module, v4, 0 ^ swap_v4);
            InstId v6 = operand(module, v4, 1 ^ swap_v4);
            if (!(v6 == v3)) continue;
            if (!(COMMIT(match, 126, 0, match->root, v1, v4))) continue;
            InstId r0 = v2;
            InstId r1 = v5;
            return REWRITE_ROOT(match, OpINotEqual, r0, r1);
        }
    }
    return NO_INST;
}

/* same_taken_IEqual: IEqual(ISub(x, z), ISub(y, z)) => IEqual(x, y) */
RULE rule_same_taken_IEqual(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    InstId v5 = operand(module, v4, 0);
    InstId v6 = operand(module, v4, 1);
    if (!(v6 == v3)) return NO_INST;
    if (!(COMMIT(match, 127, 0, match->root, v1, v4))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v5;
    return REWRITE_ROOT(match, OpIEqual, r0, r1);
}

/* same_taken_INotEqual: INotEqual(ISub(x, z), ISub(y, z)) => INotEqual(x, y) */
RULE rule_same_taken_INotEqual(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    InstId v5 = operand(module, v4, 0);
    InstId v6 = operand(module, v4, 1);
    if (!(v6 == v3)) return NO_INST;
    if (!(COMMIT(match, 128, 0, match->root, v1, v4))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v5;
    return REWRITE_ROOT(match, OpINotEqual, r0, r1);
}

/* same_whole_IEqual: IEqual(ISub(z, x), ISub(z, y)) => IEqual(x, y) */
RULE rule_same_whole_IEqual(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    InstId v5 = operand(module, v4, 0);
    InstId v6 = operand(module, v4, 1);
    if (!(v5 == v2)) return NO_INST;
    if (!(COMMIT(match, 129, 0, match->root, v1, v4))) return NO_INST;
    InstId r0 = v3;
    InstId r1 = v6;
    return REWRITE_ROOT(match, OpIEqual, r0, r1);
}

/* same_whole_INotEqual: INotEqual(ISub(z, x), ISub(z, y)) => INotEqual(x, y) */
RULE rule_same_whole_INotEqual(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    InstId v5 = operand(module, v4, 0);
    InstId v6 = operand(module, v4, 1);
    if (!(v5 == v2)) return NO_INST;
    if (!(COMMIT(match, 130, 0, match->root, v1, v4))) return NO_INST;
    InstId r0 = v3;
    InstId r1 = v6;
    return REWRITE_ROOT(match, OpINotEqual, r0, r1);
}

/* same_flips_IEqual: IEqual(BitwiseXor(x, z), BitwiseXor(y, z)) => IEqual(x, y) */
RULE rule_same_flips_IEqual(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        for (uint32_t swap_v4 = 0; swap_v4 < 2; swap_v4++) {
            InstId v5 = operand(module, v4, 0 ^ swap_v4);
            InstId v6 = operand(module, v4, 1 ^ swap_v4);
            if (!(v6 == v3)) continue;
            if (!(COMMIT(match, 131, 0, match->root, v1, v4))) continue;
            InstId r0 = v2;
            InstId r1 = v5;
            return REWRITE_ROOT(match, OpIEqual, r0, r1);
        }
    }
    return NO_INST;
}

/* same_flips_INotEqual: INotEqual(BitwiseXor(x, z), BitwiseXor(y, z)) => INotEqual(x, y) */
RULE rule_same_flips_INotEqual(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        for (uint32_t swap_v4 = 0; swap_v4 < 2; swap_v4++) {
            InstId v5 = operand(module, v4, 0 ^ swap_v4);
            InstId v6 = operand(module, v4, 1 ^ swap_v4);
            if (!(v6 == v3)) continue;
            if (!(COMMIT(match, 132, 0, match->root, v1, v4))) continue;
            InstId r0 = v2;
            InstId r1 = v5;
            return REWRITE_ROOT(match, OpINotEqual, r0, r1);
        }
    }
    return NO_INST;
}

/* both_negated_IEqual: IEqual(SNegate(x), SNegate(y)) => IEqual(x, y) */
RULE rule_both_negated_IEqual(Match *match, InstId v1, InstId v3) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v4 = operand(module, v3, 0);
    if (!(COMMIT(match, 133, 0, match->root, v1, v3))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v4;
    return REWRITE_ROOT(match, OpIEqual, r0, r1);
}

/* both_negated_INotEqual: INotEqual(SNegate(x), SNegate(y)) => INotEqual(x, y) */
RULE rule_both_negated_INotEqual(Match *match, InstId v1, InstId v3) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v4 = operand(module, v3, 0);
    if (!(COMMIT(match, 134, 0, match->root, v1, v3))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v4;
    return REWRITE_ROOT(match, OpINotEqual, r0, r1);
}

/* both_not_IEqual: IEqual(Not(x), Not(y)) => IEqual(x, y) */
RULE rule_both_not_IEqual(Match *match, InstId v1, InstId v3) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v4 = operand(module, v3, 0);
    if (!(COMMIT(match, 135, 0, match->root, v1, v3))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v4;
    return REWRITE_ROOT(match, OpIEqual, r0, r1);
}

/* both_not_INotEqual: INotEqual(Not(x), Not(y)) => INotEqual(x, y) */
RULE rule_both_not_INotEqual(Match *match, InstId v1, InstId v3) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v4 = operand(module, v3, 0);
    if (!(COMMIT(match, 136, 0, match->root, v1, v3))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v4;
    return REWRITE_ROOT(match, OpINotEqual, r0, r1);
}

/* own_sum_IEqual: IEqual(IAdd(x, y), x) => IEqual(y, 0) */
RULE rule_own_sum_IEqual(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(v2 == v4)) continue;
        uint64_t k0[MAX_LANES];
        bool holds = true;
        FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(0); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 137, 0, match->root, v1))) continue;
        InstId r0 = v3;
        InstId r1 = make_lanes(match->module, type_id_of(module, v1), k0);
        return REWRITE_ROOT(match, OpIEqual, r0, r1);
    }
    return NO_INST;
}

/* own_sum_INotEqual: INotEqual(IAdd(x, y), x) => INotEqual(y, 0) */
RULE rule_own_sum_INotEqual(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(v2 == v4)) continue;
        uint64_t k0[MAX_LANES];
        bool holds = true;
        FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(0); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 138, 0, match->root, v1))) continue;
        InstId r0 = v3;
        InstId r1 = make_lanes(match->module, type_id_of(module, v1), k0);
        return REWRITE_ROOT(match, OpINotEqual, r0, r1);
    }
    return NO_INST;
}

/* own_sub_IEqual: IEqual(ISub(x, y), x) => IEqual(y, 0) */
RULE rule_own_sub_IEqual(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    if (!(v2 == v4)) return NO_INST;
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(0); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 139, 0, match->root, v1))) return NO_INST;
    InstId r0 = v3;
    InstId r1 = make_lanes(match->module, type_id_of(module, v1), k0);
    return REWRITE_ROOT(match, OpIEqual, r0, r1);
}

/* own_sub_INotEqual: INotEqual(ISub(x, y), x) => INotEqual(y, 0) */
RULE rule_own_sub_INotEqual(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    if (!(v2 == v4)) return NO_INST;
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(0); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 140, 0, match->root, v1))) return NO_INST;
    InstId r0 = v3;
    InstId r1 = make_lanes(match->module, type_id_of(module, v1), k0);
    return REWRITE_ROOT(match, OpINotEqual, r0, r1);
}

/* own_xor_IEqual: IEqual(BitwiseXor(x, y), x) => IEqual(y, 0) */
RULE rule_own_xor_IEqual(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(v2 == v4)) continue;
        uint64_t k0[MAX_LANES];
        bool holds = true;
        FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(0); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 141, 0, match->root, v1))) continue;
        InstId r0 = v3;
        InstId r1 = make_lanes(match->module, type_id_of(module, v1), k0);
        return REWRITE_ROOT(match, OpIEqual, r0, r1);
    }
    return NO_INST;
}

/* own_xor_INotEqual: INotEqual(BitwiseXor(x, y), x) => INotEqual(y, 0) */
RULE rule_own_xor_INotEqual(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(v2 == v4)) continue;
        uint64_t k0[MAX_LANES];
        bool holds = true;
        FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(0); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 142, 0, match->root, v1))) continue;
        InstId r0 = v3;
        InstId r1 = make_lanes(match->module, type_id_of(module, v1), k0);
        return REWRITE_ROOT(match, OpINotEqual, r0, r1);
    }
    return NO_INST;
}

/* two_offsets_IEqual: IEqual(IAdd(x, C), IAdd(y, D)) => IEqual(IAdd(x, C - D), y) shrinks */
RULE rule_two_offsets_IEqual(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(kind_of(module, v3) >= KIND_CONSTANT)) continue;
        for (uint32_t swap_v4 = 0; swap_v4 < 2; swap_v4++) {
            InstId v5 = operand(module, v4, 0 ^ swap_v4);
            InstId v6 = operand(module, v4, 1 ^ swap_v4);
            if (!(kind_of(module, v6) >= KIND_CONSTANT)) continue;
            uint64_t k0[MAX_LANES];
            if (!((dies_with(module, v1, match->root) ? 1 + 0 : 0) + (dies_with(module, v4, match->root) ? 1 + 0 : 0) >= 2)) continue;
            uint64_t C[MAX_LANES];
            if (!(constant_lanes(module, v3, C))) continue;
            uint64_t D[MAX_LANES];
            if (!(constant_lanes(module, v6, D))) continue;
            bool holds = true;
            FOR_EACH_LANE(lane, match) { k0[lane] = (C[lane] - D[lane]); }
            if (!(holds)) continue;
            if (!(COMMIT(match, 143, 0, match->root, v1, v4))) continue;
            InstId r0 = v2;
            InstId r1 = make_lanes(match->module, type_id_of(module, v1), k0);
            InstId r2 = BUILD_PART(match, OpIAdd, type_id_of(module, v1), r0, r1);
            InstId r3 = v5;
            return REWRITE_ROOT(match, OpIEqual, r2, r3);
        }
    }
    return NO_INST;
}

/* two_offsets_INotEqual: INotEqual(IAdd(x, C), IAdd(y, D)) => INotEqual(IAdd(x, C - D), y) shrinks */
RULE rule_two_offsets_INotEqual(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(kind_of(module, v3) >= KIND_CONSTANT)) continue;
        for (uint32_t swap_v4 = 0; swap_v4 < 2; swap_v4++) {
            InstId v5 = operand(module, v4, 0 ^ swap_v4);
            InstId v6 = operand(module, v4, 1 ^ swap_v4);
            if (!(kind_of(module, v6) >= KIND_CONSTANT)) continue;
            uint64_t k0[MAX_LANES];
            if (!((dies_with(module, v1, match->root) ? 1 + 0 : 0) + (dies_with(module, v4, match->root) ? 1 + 0 : 0) >= 2)) continue;
            uint64_t C[MAX_LANES];
            if (!(constant_lanes(module, v3, C))) continue;
            uint64_t D[MAX_LANES];
            if (!(constant_lanes(module, v6, D))) continue;
            bool holds = true;
            FOR_EACH_LANE(lane, match) { k0[lane] = (C[lane] - D[lane]); }
            if (!(holds)) continue;
            if (!(COMMIT(match, 144, 0, match->root, v1, v4))) continue;
            InstId r0 = v2;
            InstId r1 = make_lanes(match->module, type_id_of(module, v1), k0);
            InstId r2 = BUILD_PART(match, OpIAdd, type_id_of(module, v1), r0, r1);
            InstId r3 = v5;
            return REWRITE_ROOT(match, OpINotEqual, r2, r3);
        }
    }
    return NO_INST;
}

/* abs_zero_IEqual: IEqual(SAbs(x), 0) => IEqual(x, 0) */
RULE rule_abs_zero_IEqual(Match *match, InstId v1, InstId v3) {
    const Module *module = match->module; (void)v3;
    InstId v2 = operand(module, v1, 0);
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(0); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 145, 0, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = make_lanes(match->module, type_id_of(module, v1), k0);
    return REWRITE_ROOT(match, OpIEqual, r0, r1);
}

/* abs_zero_INotEqual: INotEqual(SAbs(x), 0) => INotEqual(x, 0) */
RULE rule_abs_zero_INotEqual(Match *match, InstId v1, InstId v3) {
    const Module *module = match->module; (void)v3;
    InstId v2 = operand(module, v1, 0);
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(0); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 146, 0, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = make_lanes(match->module, type_id_of(module, v1), k0);
    return REWRITE_ROOT(match, OpINotEqual, r0, r1);
}

/* low_bits_IEqual: IEqual(ShiftLeftLogical(x, C), D) => IEqual(BitwiseAnd(x, ones(x) >> C), D >> C) if D >> C << C == D */
RULE rule_low_bits_IEqual(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    if (!(kind_of(module, v3) >= KIND_CONSTANT)) return NO_INST;
    uint64_t k0[MAX_LANES];
    uint64_t k1[MAX_LANES];
    if (!((dies_with(module, v1, match->root) ? 1 + 0 : 0) >= 1)) return NO_INST;
    uint64_t D[MAX_LANES];
    if (!(constant_lanes(module, v4, D))) return NO_INST;
    uint64_t C[MAX_LANES];
    if (!(constant_lanes(module, v3, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= (shift_left(shift_right(D[lane], C[lane]), C[lane]) == D[lane]); k0[lane] = shift_right(width_mask(type_at(module, type_id_of(module, v1))->width), C[lane]); k1[lane] = shift_right(D[lane], C[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 147, 0, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = make_lanes(match->module, type_id_of(module, v1), k0);
    InstId r2 = BUILD_PART(match, OpBitwiseAnd, type_id_of(module, v1), r0, r1);
    InstId r3 = make_lanes(match->module, type_id_of(module, v1), k1);
    return REWRITE_ROOT(match, OpIEqual, r2, r3);
}

/* low_bits_INotEqual: INotEqual(ShiftLeftLogical(x, C), D) => INotEqual(BitwiseAnd(x, ones(x) >> C), D >> C) if D >> C << C == D */
RULE rule_low_bits_INotEqual(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    if (!(kind_of(module, v3) >= KIND_CONSTANT)) return NO_INST;
    uint64_t k0[MAX_LANES];
    uint64_t k1[MAX_LANES];
    if (!((dies_with(module, v1, match->root) ? 1 + 0 : 0) >= 1)) return NO_INST;
    uint64_t D[MAX_LANES];
    if (!(constant_lanes(module, v4, D))) return NO_INST;
    uint64_t C[MAX_LANES];
    if (!(constant_lanes(module, v3, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= (shift_left(shift_right(D[lane], C[lane]), C[lane]) == D[lane]); k0[lane] = shift_right(width_mask(type_at(module, type_id_of(module, v1))->width), C[lane]); k1[lane] = shift_right(D[lane], C[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 148, 0, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = make_lanes(match->module, type_id_of(module, v1), k0);
    InstId r2 = BUILD_PART(match, OpBitwiseAnd, type_id_of(module, v1), r0, r1);
    InstId r3 = make_lanes(match->module, type_id_of(module, v1), k1);
    return REWRITE_ROOT(match, OpINotEqual, r2, r3);
}

/* field_IEqual: IEqual(BitwiseAnd(ShiftRightLogical(x, C), D), E) => IEqual(BitwiseAnd(x, D << C), E << C) if D | E <= ones(x) >> C shrinks */
RULE rule_field_IEqual(Match *match, InstId v1, InstId v6) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        if (!((kind_of(module, v2) == OpShiftRightLogical))) continue;
        InstId v5 = operand(module, v1, 1 ^ swap_v1);
        if (!(kind_of(module, v5) >= KIND_CONSTANT)) continue;
        InstId v3 = operand(module, v2, 0);
        InstId v4 = operand(module, v2, 1);
        if (!(kind_of(module, v4) >= KIND_CONSTANT)) continue;
        uint64_t k0[MAX_LANES];
        uint64_t k1[MAX_LANES];
        if (!((dies_with(module, v1, match->root) ? 1 + (dies_with(module, v2, match->root) ? 1 + 0 : 0) : 0) >= 2)) continue;
        uint64_t E[MAX_LANES];
        if (!(constant_lanes(module, v6, E))) continue;
        uint64_t D[MAX_LANES];
        if (!(constant_lanes(module, v5, D))) continue;
        uint64_t C[MAX_LANES];
        if (!(constant_lanes(module, v4, C))) continue;
        bool holds = true;
        FOR_EACH_LANE(lane, match) { holds &= ((D[lane] | E[lane]) <= shift_right(width_mask(type_at(module, type_id_of(module, v1))->width), C[lane])); k0[lane] = shift_left(D[lane], C[lane]); k1[lane] = shift_left(E[lane], C[lane]); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 149, 0, match->root, v1, v2))) continue;
        InstId r0 = v3;
        InstId r1 = make_lanes(match->module, type_id_of(module, v1), k0);
        InstId r2 = BUILD_PART(match, OpBitwiseAnd, type_id_of(module, v1), r0, r1);
        InstId r3 = make_lanes(match->module, type_id_of(module, v1), k1);
        return REWRITE_ROOT(match, OpIEqual, r2, r3);
    }
    return NO_INST;
}

/* field_INotEqual: INotEqual(BitwiseAnd(ShiftRightLogical(x, C), D), E) => INotEqual(BitwiseAnd(x, D << C), E << C) if D | E <= ones(x) >> C shrinks */
RULE rule_field_INotEqual(Match *match, InstId v1, InstId v6) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        if (!((kind_of(module, v2) == OpShiftRightLogical))) continue;
        InstId v5 = operand(module, v1, 1 ^ swap_v1);
        if (!(kind_of(module, v5) >= KIND_CONSTANT)) continue;
        InstId v3 = operand(module, v2, 0);
        InstId v4 = operand(module, v2, 1);
        if (!(kind_of(module, v4) >= KIND_CONSTANT)) continue;
        uint64_t k0[MAX_LANES];
        uint64_t k1[MAX_LANES];
        if (!((dies_with(module, v1, match->root) ? 1 + (dies_with(module, v2, match->root) ? 1 + 0 : 0) : 0) >= 2)) continue;
        uint64_t E[MAX_LANES];
        if (!(constant_lanes(module, v6, E))) continue;
        uint64_t D[MAX_LANES];
        if (!(constant_lanes(module, v5, D))) continue;
        uint64_t C[MAX_LANES];
        if (!(constant_lanes(module, v4, C))) continue;
        bool holds = true;
        FOR_EACH_LANE(lane, match) { holds &= ((D[lane] | E[lane]) <= shift_right(width_mask(type_at(module, type_id_of(module, v1))->width), C[lane])); k0[lane] = shift_left(D[lane], C[lane]); k1[lane] = shift_left(E[lane], C[lane]); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 150, 0, match->root, v1, v2))) continue;
        InstId r0 = v3;
        InstId r1 = make_lanes(match->module, type_id_of(module, v1), k0);
        InstId r2 = BUILD_PART(match, OpBitwiseAnd, type_id_of(module, v1), r0, r1);
        InstId r3 = make_lanes(match->module, type_id_of(module, v1), k1);
        return REWRITE_ROOT(match, OpINotEqual, r2, r3);
    }
    return NO_INST;
}

/* signed_field_IEqual: IEqual(BitwiseAnd(ShiftRightArithmetic(x, C), D), E) => IEqual(BitwiseAnd(x, D << C), E << C) if D | E <= ones(x) >> C shrinks */
RULE rule_signed_field_IEqual(Match *match, InstId v1, InstId v6) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        if (!((kind_of(module, v2) == OpShiftRightArithmetic))) continue;
        InstId v5 = operand(module, v1, 1 ^ swap_v1);
        if (!(kind_of(module, v5) >= KIND_CONSTANT)) continue;
        InstId v3 = operand(module, v2, 0);
        InstId v4 = operand(module, v2, 1);
        if (!(kind_of(module, v4) >= KIND_CONSTANT)) continue;
        uint64_t k0[MAX_LANES];
        uint64_t k1[MAX_LANES];
        if (!((dies_with(module, v1, match->root) ? 1 + (dies_with(module, v2, match->root) ? 1 + 0 : 0) : 0) >= 2)) continue;
        uint64_t E[MAX_LANES];
        if (!(constant_lanes(module, v6, E))) continue;
        uint64_t D[MAX_LANES];
        if (!(constant_lanes(module, v5, D))) continue;
        uint64_t C[MAX_LANES];
        if (!(constant_lanes(module, v4, C))) continue;
        bool holds = true;
        FOR_EACH_LANE(lane, match) { holds &= ((D[lane] | E[lane]) <= shift_right(width_mask(type_at(module, type_id_of(module, v1))->width), C[lane])); k0[lane] = shift_left(D[lane], C[lane]); k1[lane] = shift_left(E[lane], C[lane]); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 151, 0, match->root, v1, v2))) continue;
        InstId r0 = v3;
        InstId r1 = make_lanes(match->module, type_id_of(module, v1), k0);
        InstId r2 = BUILD_PART(match, OpBitwiseAnd, type_id_of(module, v1), r0, r1);
        InstId r3 = make_lanes(match->module, type_id_of(module, v1), k1);
        return REWRITE_ROOT(match, OpIEqual, r2, r3);
    }
    return NO_INST;
}

/* signed_field_INotEqual: INotEqual(BitwiseAnd(ShiftRightArithmetic(x, C), D), E) => INotEqual(BitwiseAnd(x, D << C), E << C) if D | E <= ones(x) >> C shrinks */
RULE rule_signed_field_INotEqual(Match *match, InstId v1, InstId v6) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        if (!((kind_of(module, v2) == OpShiftRightArithmetic))) continue;
        InstId v5 = operand(module, v1, 1 ^ swap_v1);
        if (!(kind_of(module, v5) >= KIND_CONSTANT)) continue;
        InstId v3 = operand(module, v2, 0);
        InstId v4 = operand(module, v2, 1);
        if (!(kind_of(module, v4) >= KIND_CONSTANT)) continue;
        uint64_t k0[MAX_LANES];
        uint64_t k1[MAX_LANES];
        if (!((dies_with(module, v1, match->root) ? 1 + (dies_with(module, v2, match->root) ? 1 + 0 : 0) : 0) >= 2)) continue;
        uint64_t E[MAX_LANES];
        if (!(constant_lanes(module, v6, E))) continue;
        uint64_t D[MAX_LANES];
        if (!(constant_lanes(module, v5, D))) continue;
        uint64_t C[MAX_LANES];
        if (!(constant_lanes(module, v4, C))) continue;
        bool holds = true;
        FOR_EACH_LANE(lane, match) { holds &= ((D[lane] | E[lane]) <= shift_right(width_mask(type_at(module, type_id_of(module, v1))->width), C[lane])); k0[lane] = shift_left(D[lane], C[lane]); k1[lane] = shift_left(E[lane], C[lane]); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 152, 0, match->root, v1, v2))) continue;
        InstId r0 = v3;
        InstId r1 = make_lanes(match->module, type_id_of(module, v1), k0);
        InstId r2 = BUILD_PART(match, OpBitwiseAnd, type_id_of(module, v1), r0, r1);
        InstId r3 = make_lanes(match->module, type_id_of(module, v1), k1);
        return REWRITE_ROOT(match, OpINotEqual, r2, r3);
    }
    return NO_INST;
}

/* both_not_ULessThan: ULessThan(Not(x), Not(y)) => ULessThan(y, x) */
RULE rule_both_not_ULessThan(Match *match, InstId v1, InstId v3) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v4 = operand(module, v3, 0);
    if (!(COMMIT(match, 153, 0, match->root, v1, v3))) return NO_INST;
    InstId r0 = v4;
    InstId r1 = v2;
    return REWRITE_ROOT(match, OpULessThan, r0, r1);
}

/* both_not_ULessThanEqual: ULessThanEqual(Not(x), Not(y)) => ULessThanEqual(y, x) */
RULE rule_both_not_ULessThanEqual(Match *match, InstId v1, InstId v3) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v4 = operand(module, v3, 0);
    if (!(COMMIT(match, 154, 0, match->root, v1, v3))) return NO_INST;
    InstId r0 = v4;
    InstId r1 = v2;
    return REWRITE_ROOT(match, OpULessThanEqual, r0, r1);
}

/* both_not_SLessThan: SLessThan(Not(x), Not(y)) => SLessThan(y, x) */
RULE rule_both_not_SLessThan(Match *match, InstId v1, InstId v3) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v4 = operand(module, v3, 0);
    if (!(COMMIT(match, 155, 0, match->root, v1, v3))) return NO_INST;
    InstId r0 = v4;
    InstId r1 = v2;
    return REWRITE_ROOT(match, OpSLessThan, r0, r1);
}

/* both_not_SLessThanEqual: SLessThanEqual(Not(x), Not(y)) => SLessThanEqual(y, x) */
RULE rule_both_not_SLessThanEqual(Match *match, InstId v1, InstId v3) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v4 = operand(module, v3, 0);
    if (!(COMMIT(match, 156, 0, match->root, v1, v3))) return NO_INST;
    InstId r0 = v4;
    InstId r1 = v2;
    return REWRITE_ROOT(match, OpSLessThanEqual, r0, r1);
}

/* min_at_most_UMin: ULessThanEqual(UMin(x, y), x) => true */
RULE rule_min_at_most_UMin(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        if (!(v2 == v4)) continue;
        uint64_t k0[MAX_LANES];
        bool holds = true;
        FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(1); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 157, 0, match->root, v1))) continue;
        return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
    }
    return NO_INST;
}

/* min_at_most_SMin: SLessThanEqual(SMin(x, y), x) => true */
RULE rule_min_at_most_SMin(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        if (!(v2 == v4)) continue;
        uint64_t k0[MAX_LANES];
        bool holds = true;
        FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(1); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 158, 0, match->root, v1))) continue;
        return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
    }
    return NO_INST;
}

/* max_at_least_UMin: ULessThanEqual(x, UMax(x, y)) => true */
RULE rule_max_at_least_UMin(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    for (uint32_t swap_v2 = 0; swap_v2 < 2; swap_v2++) {
        InstId v3 = operand(module, v2, 0 ^ swap_v2);
        if (!(v3 == v1)) continue;
        uint64_t k0[MAX_LANES];
        bool holds = true;
        FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(1); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 159, 0, match->root, v2))) continue;
        return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
    }
    return NO_INST;
}

/* max_at_least_SMin: SLessThanEqual(x, SMax(x, y)) => true */
RULE rule_max_at_least_SMin(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    for (uint32_t swap_v2 = 0; swap_v2 < 2; swap_v2++) {
        InstId v3 = operand(module, v2, 0 ^ swap_v2);
        if (!(v3 == v1)) continue;
        uint64_t k0[MAX_LANES];
        bool holds = true;
        FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(1); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 160, 0, match->root, v2))) continue;
        return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
    }
    return NO_INST;
}

/* min_above_UMin: ULessThan(x, UMin(x, y)) => false */
RULE rule_min_above_UMin(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    for (uint32_t swap_v2 = 0; swap_v2 < 2; swap_v2++) {
        InstId v3 = operand(module, v2, 0 ^ swap_v2);
        if (!(v3 == v1)) continue;
        uint64_t k0[MAX_LANES];
        bool holds = true;
        FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(0); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 161, 0, match->root, v2))) continue;
        return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
    }
    return NO_INST;
}

/* min_above_SMin: SLessThan(x, SMin(x, y)) => false */
RULE rule_min_above_SMin(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    for (uint32_t swap_v2 = 0; swap_v2 < 2; swap_v2++) {
        InstId v3 = operand(module, v2, 0 ^ swap_v2);
        if (!(v3 == v1)) continue;
        uint64_t k0[MAX_LANES];
        bool holds = true;
        FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(0); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 162, 0, match->root, v2))) continue;
        return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
    }
    return NO_INST;
}

/* max_below_UMin: ULessThan(UMax(x, y), x) => false */
RULE rule_max_below_UMin(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        if (!(v2 == v4)) continue;
        uint64_t k0[MAX_LANES];
        bool holds = true;
        FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(0); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 163, 0, match->root, v1))) continue;
        return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
    }
    return NO_INST;
}

/* max_below_SMin: SLessThan(SMax(x, y), x) => false */
RULE rule_max_below_SMin(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        if (!(v2 == v4)) continue;
        uint64_t k0[MAX_LANES];
        bool holds = true;
        FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(0); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 164, 0, match->root, v1))) continue;
        return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
    }
    return NO_INST;
}

/* no_larger_BitwiseAnd: ULessThanEqual(BitwiseAnd(x, y), x) => true */
RULE rule_no_larger_BitwiseAnd(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        if (!(v2 == v4)) continue;
        uint64_t k0[MAX_LANES];
        bool holds = true;
        FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(1); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 165, 0, match->root, v1))) continue;
        return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
    }
    return NO_INST;
}

/* no_larger_ShiftRightLogical: ULessThanEqual(ShiftRightLogical(x, y), x) => true */
RULE rule_no_larger_ShiftRightLogical(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    if (!(v2 == v4)) return NO_INST;
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(1); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 166, 0, match->root, v1))) return NO_INST;
    return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
}

/* larger_BitwiseAnd: ULessThan(x, BitwiseAnd(x, y)) => false */
RULE rule_larger_BitwiseAnd(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    for (uint32_t swap_v2 = 0; swap_v2 < 2; swap_v2++) {
        InstId v3 = operand(module, v2, 0 ^ swap_v2);
        if (!(v3 == v1)) continue;
        uint64_t k0[MAX_LANES];
        bool holds = true;
        FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(0); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 167, 0, match->root, v2))) continue;
        return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
    }
    return NO_INST;
}

/* larger_ShiftRightLogical: ULessThan(x, ShiftRightLogical(x, y)) => false */
RULE rule_larger_ShiftRightLogical(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    InstId v3 = operand(module, v2, 0);
    if (!(v3 == v1)) return NO_INST;
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(0); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 168, 0, match->root, v2))) return NO_INST;
    return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
}

/* none_set: LogicalAnd(IEqual(BitwiseAnd(x, C), 0), IEqual(BitwiseAnd(x, D), 0)) => IEqual(BitwiseAnd(x, C | D), 0) */
RULE rule_none_set(Match *match, InstId v1, InstId v6) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        if (!((kind_of(module, v2) == OpBitwiseAnd))) continue;
        InstId v5 = operand(module, v1, 1 ^ swap_v1);
        if (!((kind_of(module, v5) == KIND_ZERO))) continue;
        for (uint32_t swap_v2 = 0; swap_v2 < 2; swap_v2++) {
            InstId v3 = operand(module, v2, 0 ^ swap_v2);
            InstId v4 = operand(module, v2, 1 ^ swap_v2);
            if (!(kind_of(module, v4) >= KIND_CONSTANT)) continue;
            for (uint32_t swap_v6 = 0; swap_v6 < 2; swap_v6++) {
                InstId v7 = operand(module, v6, 0 ^ swap_v6);
                if (!((kind_of(module, v7) == OpBitwiseAnd))) continue;
                InstId v10 = operand(module, v6, 1 ^ swap_v6);
                if (!((kind_of(module, v10) == KIND_ZERO))) continue;
                for (uint32_t swap_v7 = 0; swap_v7 < 2; swap_v7++) {
                    InstId v8 = operand(module, v7, 0 ^ swap_v7);
                    InstId v9 = operand(module, v7, 1 ^ swap_v7);
                    if (!(kind_of(module, v9) >= KIND_CONSTANT)) continue;
                    if (!(v8 == v3)) continue;
                    uint64_t k0[MAX_LANES];
                    uint64_t k1[MAX_LANES];
                    if (!((dies_with(module, v1, match->root) ? 1 + (dies_with(module, v2, match->root) ? 1 + 0 : 0) : 0) + (dies_with(module, v6, match->root) ? 1 + (dies_with(module, v7, match->root) ? 1 + 0 : 0) : 0) >= 1)) continue;
                    uint64_t C[MAX_LANES];
                    if (!(constant_lanes(module, v4, C))) continue;
                    uint64_t D[MAX_LANES];
                    if (!(constant_lanes(module, v9, D))) continue;
                    bool holds = true;
                    FOR_EACH_LANE(lane, match) { k0[lane] = (C[lane] | D[lane]); k1[lane] = UINT64_C(0); }
                    if (!(holds)) continue;
                    if (!(COMMIT(match, 169, 0, match->root, v1, v2, v6, v7))) continue;
                    InstId r0 = v3;
                    InstId r1 = make_lanes(match->module, type_id_of(module, v2), k0);
                    InstId r2 = BUILD_PART(match, OpBitwiseAnd, type_id_of(module, v2), r0, r1);
                    InstId r3 = make_lanes(match->module, type_id_of(module, v2), k1);
                    return REWRITE_ROOT(match, OpIEqual, r2, r3);
                }
            }
        }
    }
    return NO_INST;
}

/* any_set: LogicalOr(INotEqual(BitwiseAnd(x, C), 0), INotEqual(BitwiseAnd(x, D), 0)) => INotEqual(BitwiseAnd(x, C | D), 0) */
RULE rule_any_set(Match *match, InstId v1, InstId v6) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        if (!((kind_of(module, v2) == OpBitwiseAnd))) continue;
        InstId v5 = operand(module, v1, 1 ^ swap_v1);
        if (!((kind_of(module, v5) == KIND_ZERO))) continue;
        for (uint32_t swap_v2 = 0; swap_v2 < 2; swap_v2++) {
            InstId v3 = operand(module, v2, 0 ^ swap_v2);
            InstId v4 = operand(module, v2, 1 ^ swap_v2);
            if (!(kind_of(module, v4) >= KIND_CONSTANT)) continue;
            for (uint32_t swap_v6 = 0; swap_v6 < 2; swap_v6++) {
                InstId v7 = operand(module, v6, 0 ^ swap_v6);
                if (!((kind_of(module, v7) == OpBitwiseAnd))) continue;
                InstId v10 = operand(module, v6, 1 ^ swap_v6);
                if (!((kind_of(module, v10) == KIND_ZERO))) continue;
                for (uint32_t swap_v7 = 0; swap_v7 < 2; swap_v7++) {
                    InstId v8 = operand(module, v7, 0 ^ swap_v7);
                    InstId v9 = operand(module, v7, 1 ^ swap_v7);
                    if (!(kind_of(module, v9) >= KIND_CONSTANT)) continue;
                    if (!(v8 == v3)) continue;
                    uint64_t k0[MAX_LANES];
                    uint64_t k1[MAX_LANES];
                    if (!((dies_with(module, v1, match->root) ? 1 + (dies_with(module, v2, match->root) ? 1 + 0 : 0) : 0) + (dies_with(module, v6, match->root) ? 1 + (dies_with(module, v7, match->root) ? 1 + 0 : 0) : 0) >= 1)) continue;
                    uint64_t C[MAX_LANES];
                    if (!(constant_lanes(module, v4, C))) continue;
                    uint64_t D[MAX_LANES];
                    if (!(constant_lanes(module, v9, D))) continue;
                    bool holds = true;
                    FOR_EACH_LANE(lane, match) { k0[lane] = (C[lane] | D[lane]); k1[lane] = UINT64_C(0); }
                    if (!(holds)) continue;
                    if (!(COMMIT(match, 170, 0, match->root, v1, v2, v6, v7))) continue;
                    InstId r0 = v3;
                    InstId r1 = make_lanes(match->module, type_id_of(module, v2), k0);
                    InstId r2 = BUILD_PART(match, OpBitwiseAnd, type_id_of(module, v2), r0, r1);
                    InstId r3 = make_lanes(match->module, type_id_of(module, v2), k1);
                    return REWRITE_ROOT(match, OpINotEqual, r2, r3);
                }
            }
        }
    }
    return NO_INST;
}

/* div_one_UDiv: UDiv(x, 1) => x */
RULE rule_div_one_UDiv(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v2; (void)module;
    if (!(COMMIT(match, 171, 0, match->root))) return NO_INST;
    return replace_root(match, v1);
}

/* div_one_SDiv: SDiv(x, 1) => x */
RULE rule_div_one_SDiv(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v2; (void)module;
    if (!(COMMIT(match, 172, 0, match->root))) return NO_INST;
    return replace_root(match, v1);
}

/* div_zero_UDiv: UDiv(0, x) => 0 */
RULE rule_div_zero_UDiv(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v1; (void)v2;
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(0); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 173, 0, match->root))) return NO_INST;
    return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
}

/* div_zero_SDiv: SDiv(0, x) => 0 */
RULE rule_div_zero_SDiv(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v1; (void)v2;
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(0); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 174, 0, match->root))) return NO_INST;
    return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
}

/* div_self_UDiv: UDiv(x, x) => 1 unproved 64 */
RULE rule_div_self_UDiv(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    if (!(is_same_value(module, v2, v1))) return NO_INST;
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(1); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 175, 0, match->root))) return NO_INST;
    return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
}

/* div_self_SDiv: SDiv(x, x) => 1 unproved 64 */
RULE rule_div_self_SDiv(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    if (!(v2 == v1)) return NO_INST;
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(1); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 176, 0, match->root))) return NO_INST;
    return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
}

/* rem_one_UMod: UMod(x, 1) => 0 */
RULE rule_rem_one_UMod(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v1; (void)v2;
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(0); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 177, 0, match->root))) return NO_INST;
    return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
}

/* rem_one_SRem: SRem(x, 1) => 0 */
RULE rule_rem_one_SRem(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v1; (void)v2;
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(0); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 178, 0, match->root))) return NO_INST;
    return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
}

/* rem_one_SMod: SMod(x, 1) => 0 */
RULE rule_rem_one_SMod(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v1; (void)v2;
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(0); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 179, 0, match->root))) return NO_INST;
    return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
}

/* rem_zero_UMod: UMod(0, x) => 0 */
RULE rule_rem_zero_UMod(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v1; (void)v2;
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(0); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 180, 0, match->root))) return NO_INST;
    return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
}

/* rem_zero_SRem: SRem(0, x) => 0 */
RULE rule_rem_zero_SRem(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v1; (void)v2;
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(0); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 181, 0, match->root))) return NO_INST;
    return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
}

/* rem_zero_SMod: SMod(0, x) => 0 */
RULE rule_rem_zero_SMod(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v1; (void)v2;
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(0); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 182, 0, match->root))) return NO_INST;
    return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
}

/* rem_self_UMod: UMod(x, x) => 0 unproved 64 */
RULE rule_rem_self_UMod(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    if (!(is_same_value(module, v2, v1))) return NO_INST;
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(0); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 183, 0, match->root))) return NO_INST;
    return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
}

/* rem_self_SRem: SRem(x, x) => 0 unproved 64 */
RULE rule_rem_self_SRem(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    if (!(v2 == v1)) return NO_INST;
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(0); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 184, 0, match->root))) return NO_INST;
    return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
}

/* rem_self_SMod: SMod(x, x) => 0 unproved 64 */
RULE rule_rem_self_SMod(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    if (!(v2 == v1)) return NO_INST;
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(0); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 185, 0, match->root))) return NO_INST;
    return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
}

/* rem_twice_UMod: UMod(UMod(x, y), y) => UMod(x, y) unproved 16 32 64 */
RULE rule_rem_twice_UMod(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v3 = operand(module, v1, 1);
    if (!(is_same_value(module, v3, v4))) return NO_INST;
    if (!(COMMIT(match, 186, 0, match->root, v1))) return NO_INST;
    return replace_root(match, v1);
}

/* rem_twice_SRem: SRem(SRem(x, y), y) => SRem(x, y) unproved 16 32 64 */
RULE rule_rem_twice_SRem(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v3 = operand(module, v1, 1);
    if (!(v3 == v4)) return NO_INST;
    if (!(COMMIT(match, 187, 0, match->root, v1))) return NO_INST;
    return replace_root(match, v1);
}

/* rem_twice_SMod: SMod(SMod(x, y), y) => SMod(x, y) unproved 16 32 64 */
RULE rule_rem_twice_SMod(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v3 = operand(module, v1, 1);
    if (!(v3 == v4)) return NO_INST;
    if (!(COMMIT(match, 188, 0, match->root, v1))) return NO_INST;
    return replace_root(match, v1);
}

/* div_minus_one: SDiv(x, -1) => SNegate(x) */
RULE rule_div_minus_one(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v2; (void)module;
    if (!(COMMIT(match, 189, 0, match->root))) return NO_INST;
    InstId r0 = v1;
    return REWRITE_ROOT(match, OpSNegate, r0);
}

/* div_power: UDiv(x, C) => ShiftRightLogical(x, log2(C)) if is_power_of_two(C) */
RULE rule_div_power(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    uint64_t k0[MAX_LANES];
    uint64_t C[MAX_LANES];
    if (!(constant_lanes(module, v2, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= is_power_of_two(C[lane]); k0[lane] = (uint64_t)trailing_zeros(C[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 190, 0, match->root))) return NO_INST;
    InstId r0 = v1;
    InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
    return REWRITE_ROOT(match, OpShiftRightLogical, r0, r1);
}

/* mod_power: UMod(x, C) => BitwiseAnd(x, C - 1) if is_power_of_two(C) */
RULE rule_mod_power(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    uint64_t k0[MAX_LANES];
    uint64_t C[MAX_LANES];
    if (!(constant_lanes(module, v2, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= is_power_of_two(C[lane]); k0[lane] = (C[lane] - UINT64_C(1)); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 191, 0, match->root))) return NO_INST;
    InstId r0 = v1;
    InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
    return REWRITE_ROOT(match, OpBitwiseAnd, r0, r1);
}

/* smod_power: SMod(x, C) => BitwiseAnd(x, C - 1) if is_power_of_two(C) and C <= ones(x) >> 1 unproved 64 */
RULE rule_smod_power(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    uint64_t k0[MAX_LANES];
    uint64_t C[MAX_LANES];
    if (!(constant_lanes(module, v2, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= (is_power_of_two(C[lane]) && (C[lane] <= shift_right(width_mask(type_at(module, type_id_of(module, match->root))->width), UINT64_C(1)))); k0[lane] = (C[lane] - UINT64_C(1)); }
    if (!(holds)) return NO_INST;
    if (!(!must_stay_legacy(module, match->root))) return NO_INST;
    if (!(COMMIT(match, 192, 0, match->root))) return NO_INST;
    InstId r0 = v1;
    InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
    return REWRITE_ROOT(match, OpBitwiseAnd, r0, r1);
}

/* div_bit: UDiv(x, ShiftLeftLogical(1, y)) => ShiftRightLogical(x, y) */
RULE rule_div_bit(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    InstId v3 = operand(module, v2, 0);
    if (!((kind_of(module, v3) == KIND_ONE))) return NO_INST;
    InstId v4 = operand(module, v2, 1);
    if (!(COMMIT(match, 193, 0, match->root, v2))) return NO_INST;
    InstId r0 = v1;
    InstId r1 = v4;
    return REWRITE_ROOT(match, OpShiftRightLogical, r0, r1);
}

/* remainder: ISub(x, IMul(UDiv(x, C), C)) => UMod(x, C) if C != 0 shrinks unproved 16 32 64 */
RULE rule_remainder(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    for (uint32_t swap_v2 = 0; swap_v2 < 2; swap_v2++) {
        InstId v3 = operand(module, v2, 0 ^ swap_v2);
        if (!((kind_of(module, v3) == OpUDiv))) continue;
        InstId v6 = operand(module, v2, 1 ^ swap_v2);
        if (!(kind_of(module, v6) >= KIND_CONSTANT)) continue;
        InstId v4 = operand(module, v3, 0);
        InstId v5 = operand(module, v3, 1);
        if (!(kind_of(module, v5) >= KIND_CONSTANT)) continue;
        if (!(is_same_value(module, v4, v1))) continue;
        if (!(is_same_value(module, v5, v6))) continue;
        uint64_t k0[MAX_LANES];
        if (!((dies_with(module, v2, match->root) ? 1 + (dies_with(module, v3, match->root) ? 1 + 0 : 0) : 0) >= 1)) continue;
        if (!(!type_at(module, type_id_of(module, match->root))->is_signed)) continue;
        if (!(type_id_of(module, v1) == type_id_of(module, match->root))) continue;
        uint64_t C[MAX_LANES];
        if (!(constant_lanes(module, v6, C))) continue;
        bool holds = true;
        FOR_EACH_LANE(lane, match) { holds &= (C[lane] != UINT64_C(0)); k0[lane] = C[lane]; }
        if (!(holds)) continue;
        if (!(COMMIT(match, 194, 0, match->root, v2, v3))) continue;
        InstId r0 = v1;
        InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
        return REWRITE_ROOT(match, OpUMod, r0, r1);
    }
    return NO_INST;
}

/* reassemble_UDiv: IAdd(IMul(UDiv(x, y), y), UMod(x, y)) => x unproved 16 32 64 */
RULE rule_reassemble_UDiv(Match *match, InstId v1, InstId v6) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        if (!((kind_of(module, v2) == OpUDiv))) continue;
        InstId v5 = operand(module, v1, 1 ^ swap_v1);
        InstId v3 = operand(module, v2, 0);
        InstId v4 = operand(module, v2, 1);
        if (!(is_same_value(module, v4, v5))) continue;
        InstId v7 = operand(module, v6, 0);
        InstId v8 = operand(module, v6, 1);
        if (!(is_same_value(module, v7, v3))) continue;
        if (!(is_same_value(module, v8, v5))) continue;
        if (!(COMMIT(match, 195, 0, match->root, v1, v2, v6))) continue;
        return replace_root(match, v3);
    }
    return NO_INST;
}

/* reassemble_SDiv: IAdd(IMul(SDiv(x, y), y), SRem(x, y)) => x unproved 16 32 64 */
RULE rule_reassemble_SDiv(Match *match, InstId v1, InstId v6) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        if (!((kind_of(module, v2) == OpSDiv))) continue;
        InstId v5 = operand(module, v1, 1 ^ swap_v1);
        InstId v3 = operand(module, v2, 0);
        InstId v4 = operand(module, v2, 1);
        if (!(v4 == v5)) continue;
        InstId v7 = operand(module, v6, 0);
        InstId v8 = operand(module, v6, 1);
        if (!(v7 == v3)) continue;
        if (!(v8 == v5)) continue;
        if (!(COMMIT(match, 196, 0, match->root, v1, v2, v6))) continue;
        return replace_root(match, v3);
    }
    return NO_INST;
}

/* rem_below: ULessThan(UMod(x, y), y) => true unproved 32 64 */
RULE rule_rem_below(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v3 = operand(module, v1, 1);
    if (!(is_same_value(module, v3, v4))) return NO_INST;
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(1); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 197, 0, match->root, v1))) return NO_INST;
    return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
}

/* rem_not_above: UGreaterThanEqual(UMod(x, y), y) => false unproved 32 64 */
RULE rule_rem_not_above(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v3 = operand(module, v1, 1);
    if (!(is_same_value(module, v3, v4))) return NO_INST;
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(0); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 198, 0, match->root, v1))) return NO_INST;
    return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
}

/* reciprocal: FDiv(x, C) => FMul(x, 1.0 / C) needs recip */
RULE rule_reciprocal(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    uint64_t k0[MAX_LANES];
    double C[MAX_LANES];
    if (!(float_lanes(module, v2, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= encode_ordinary((1.0 / C[lane]), type_at(module, type_id_of(module, match->root))->width, &k0[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 199, MAY_ASSUME_IEEE | MAY_USE_RECIPROCAL, match->root))) return NO_INST;
    InstId r0 = v1;
    InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
    return REWRITE_ROOT(match, OpFMul, r0, r1);
}

/* over_root: FDiv(x, Sqrt(y)) => FMul(x, InverseSqrt(y)) needs nnan ninf recip */
RULE rule_over_root(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    InstId v3 = operand(module, v2, 0);
    if (!((dies_with(module, v2, match->root) ? 1 + 0 : 0) >= 1)) return NO_INST;
    if (!(module->is_structured)) return NO_INST;
    if (!(COMMIT(match, 200, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_INFINITY | MAY_USE_RECIPROCAL, match->root, v2))) return NO_INST;
    InstId r0 = v1;
    InstId r1 = v3;
    InstId r2 = BUILD_PART(match, GlslInverseSqrt, type_id_of(module, match->root), r1);
    return REWRITE_ROOT(match, OpFMul, r0, r2);
}

/* over_quotient: FDiv(x, FDiv(1.0, y)) => FMul(x, y) needs nnan ninf recip */
RULE rule_over_quotient(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    InstId v3 = operand(module, v2, 0);
    if (!((kind_of(module, v3) == KIND_ONE))) return NO_INST;
    InstId v4 = operand(module, v2, 1);
    if (!(COMMIT(match, 201, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_INFINITY | MAY_USE_RECIPROCAL, match->root, v2))) return NO_INST;
    InstId r0 = v1;
    InstId r1 = v4;
    return REWRITE_ROOT(match, OpFMul, r0, r1);
}

/* fmul_mul: FMul(FMul(x, C), D) => FMul(x, C * D) needs nnan ninf nsz reassoc */
RULE rule_fmul_mul(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(kind_of(module, v3) >= KIND_CONSTANT)) continue;
        uint64_t k0[MAX_LANES];
        double D[MAX_LANES];
        if (!(float_lanes(module, v4, D))) continue;
        double C[MAX_LANES];
        if (!(float_lanes(module, v3, C))) continue;
        bool holds = true;
        FOR_EACH_LANE(lane, match) { holds &= encode_ordinary((C[lane] * D[lane]), type_at(module, type_id_of(module, match->root))->width, &k0[lane]); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 202, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_INFINITY | MAY_IGNORE_ZERO_SIGN | MAY_REASSOCIATE, match->root, v1))) continue;
        InstId r0 = v2;
        InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
        return REWRITE_ROOT(match, OpFMul, r0, r1);
    }
    return NO_INST;
}

/* fmul_over: FMul(FDiv(C, x), D) => FDiv(C * D, x) shrinks needs nnan ninf nsz reassoc */
RULE rule_fmul_over(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    if (!(kind_of(module, v2) >= KIND_CONSTANT)) return NO_INST;
    InstId v3 = operand(module, v1, 1);
    uint64_t k0[MAX_LANES];
    if (!((dies_with(module, v1, match->root) ? 1 + 0 : 0) >= 1)) return NO_INST;
    double D[MAX_LANES];
    if (!(float_lanes(module, v4, D))) return NO_INST;
    double C[MAX_LANES];
    if (!(float_lanes(module, v2, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= encode_ordinary((C[lane] * D[lane]), type_at(module, type_id_of(module, match->root))->width, &k0[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 203, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_INFINITY | MAY_IGNORE_ZERO_SIGN | MAY_REASSOCIATE, match->root, v1))) return NO_INST;
    InstId r0 = make_lanes(match->module, type_id_of(module, match->root), k0);
    InstId r1 = v3;
    return REWRITE_ROOT(match, OpFDiv, r0, r1);
}

/* over_fmul: FDiv(D, FMul(x, C)) => FDiv(D / C, x) needs nnan ninf nsz reassoc */
RULE rule_over_fmul(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    for (uint32_t swap_v2 = 0; swap_v2 < 2; swap_v2++) {
        InstId v3 = operand(module, v2, 0 ^ swap_v2);
        InstId v4 = operand(module, v2, 1 ^ swap_v2);
        if (!(kind_of(module, v4) >= KIND_CONSTANT)) continue;
        uint64_t k0[MAX_LANES];
        double D[MAX_LANES];
        if (!(float_lanes(module, v1, D))) continue;
        double C[MAX_LANES];
        if (!(float_lanes(module, v4, C))) continue;
        bool holds = true;
        FOR_EACH_LANE(lane, match) { holds &= encode_ordinary((D[lane] / C[lane]), type_at(module, type_id_of(module, match->root))->width, &k0[lane]); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 204, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_INFINITY | MAY_IGNORE_ZERO_SIGN | MAY_REASSOCIATE, match->root, v2))) continue;
        InstId r0 = make_lanes(match->module, type_id_of(module, match->root), k0);
        InstId r1 = v3;
        return REWRITE_ROOT(match, OpFDiv, r0, r1);
    }
    return NO_INST;
}

/* fadd_to_add: FAdd(FAdd(x, C), D) => FAdd(x, C + D) needs nnan ninf nsz reassoc */
RULE rule_fadd_to_add(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(kind_of(module, v3) >= KIND_CONSTANT)) continue;
        uint64_t k0[MAX_LANES];
        double D[MAX_LANES];
        if (!(float_lanes(module, v4, D))) continue;
        double C[MAX_LANES];
        if (!(float_lanes(module, v3, C))) continue;
        bool holds = true;
        FOR_EACH_LANE(lane, match) { holds &= encode_ordinary((C[lane] + D[lane]), type_at(module, type_id_of(module, match->root))->width, &k0[lane]); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 205, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_INFINITY | MAY_IGNORE_ZERO_SIGN | MAY_REASSOCIATE, match->root, v1))) continue;
        InstId r0 = v2;
        InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
        return REWRITE_ROOT(match, OpFAdd, r0, r1);
    }
    return NO_INST;
}

/* fadd_to_sub: FAdd(FSub(x, C), D) => FAdd(x, D - C) needs nnan ninf nsz reassoc */
RULE rule_fadd_to_sub(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    if (!(kind_of(module, v3) >= KIND_CONSTANT)) return NO_INST;
    uint64_t k0[MAX_LANES];
    double D[MAX_LANES];
    if (!(float_lanes(module, v4, D))) return NO_INST;
    double C[MAX_LANES];
    if (!(float_lanes(module, v3, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= encode_ordinary((D[lane] - C[lane]), type_at(module, type_id_of(module, match->root))->width, &k0[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 206, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_INFINITY | MAY_IGNORE_ZERO_SIGN | MAY_REASSOCIATE, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
    return REWRITE_ROOT(match, OpFAdd, r0, r1);
}

/* fadd_to_rest: FAdd(FSub(C, x), D) => FSub(C + D, x) needs nnan ninf nsz reassoc */
RULE rule_fadd_to_rest(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    if (!(kind_of(module, v2) >= KIND_CONSTANT)) return NO_INST;
    InstId v3 = operand(module, v1, 1);
    uint64_t k0[MAX_LANES];
    double D[MAX_LANES];
    if (!(float_lanes(module, v4, D))) return NO_INST;
    double C[MAX_LANES];
    if (!(float_lanes(module, v2, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= encode_ordinary((C[lane] + D[lane]), type_at(module, type_id_of(module, match->root))->width, &k0[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 207, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_INFINITY | MAY_IGNORE_ZERO_SIGN | MAY_REASSOCIATE, match->root, v1))) return NO_INST;
    InstId r0 = make_lanes(match->module, type_id_of(module, match->root), k0);
    InstId r1 = v3;
    return REWRITE_ROOT(match, OpFSub, r0, r1);
}

/* fsub_from_add: FSub(FAdd(x, C), D) => FAdd(x, C - D) needs nnan ninf nsz reassoc */
RULE rule_fsub_from_add(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(kind_of(module, v3) >= KIND_CONSTANT)) continue;
        uint64_t k0[MAX_LANES];
        double D[MAX_LANES];
        if (!(float_lanes(module, v4, D))) continue;
        double C[MAX_LANES];
        if (!(float_lanes(module, v3, C))) continue;
        bool holds = true;
        FOR_EACH_LANE(lane, match) { holds &= encode_ordinary((C[lane] - D[lane]), type_at(module, type_id_of(module, match->root))->width, &k0[lane]); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 208, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_INFINITY | MAY_IGNORE_ZERO_SIGN | MAY_REASSOCIATE, match->root, v1))) continue;
        InstId r0 = v2;
        InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
        return REWRITE_ROOT(match, OpFAdd, r0, r1);
    }
    return NO_INST;
}

/* fsub_from_sub: FSub(FSub(x, C), D) => FSub(x, C + D) needs nnan ninf nsz reassoc */
RULE rule_fsub_from_sub(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    if (!(kind_of(module, v3) >= KIND_CONSTANT)) return NO_INST;
    uint64_t k0[MAX_LANES];
    double D[MAX_LANES];
    if (!(float_lanes(module, v4, D))) return NO_INST;
    double C[MAX_LANES];
    if (!(float_lanes(module, v3, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= encode_ordinary((C[lane] + D[lane]), type_at(module, type_id_of(module, match->root))->width, &k0[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 209, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_INFINITY | MAY_IGNORE_ZERO_SIGN | MAY_REASSOCIATE, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
    return REWRITE_ROOT(match, OpFSub, r0, r1);
}

/* fsub_from_rest: FSub(FSub(C, x), D) => FSub(C - D, x) needs nnan ninf nsz reassoc */
RULE rule_fsub_from_rest(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    if (!(kind_of(module, v2) >= KIND_CONSTANT)) return NO_INST;
    InstId v3 = operand(module, v1, 1);
    uint64_t k0[MAX_LANES];
    double D[MAX_LANES];
    if (!(float_lanes(module, v4, D))) return NO_INST;
    double C[MAX_LANES];
    if (!(float_lanes(module, v2, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= encode_ordinary((C[lane] - D[lane]), type_at(module, type_id_of(module, match->root))->width, &k0[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 210, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_INFINITY | MAY_IGNORE_ZERO_SIGN | MAY_REASSOCIATE, match->root, v1))) return NO_INST;
    InstId r0 = make_lanes(match->module, type_id_of(module, match->root), k0);
    InstId r1 = v3;
    return REWRITE_ROOT(match, OpFSub, r0, r1);
}

/* frest_of_add: FSub(D, FAdd(x, C)) => FSub(D - C, x) needs nnan ninf nsz reassoc */
RULE rule_frest_of_add(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    for (uint32_t swap_v2 = 0; swap_v2 < 2; swap_v2++) {
        InstId v3 = operand(module, v2, 0 ^ swap_v2);
        InstId v4 = operand(module, v2, 1 ^ swap_v2);
        if (!(kind_of(module, v4) >= KIND_CONSTANT)) continue;
        uint64_t k0[MAX_LANES];
        double D[MAX_LANES];
        if (!(float_lanes(module, v1, D))) continue;
        double C[MAX_LANES];
        if (!(float_lanes(module, v4, C))) continue;
        bool holds = true;
        FOR_EACH_LANE(lane, match) { holds &= encode_ordinary((D[lane] - C[lane]), type_at(module, type_id_of(module, match->root))->width, &k0[lane]); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 211, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_INFINITY | MAY_IGNORE_ZERO_SIGN | MAY_REASSOCIATE, match->root, v2))) continue;
        InstId r0 = make_lanes(match->module, type_id_of(module, match->root), k0);
        InstId r1 = v3;
        return REWRITE_ROOT(match, OpFSub, r0, r1);
    }
    return NO_INST;
}

/* frest_of_sub: FSub(D, FSub(x, C)) => FSub(D + C, x) needs nnan ninf nsz reassoc */
RULE rule_frest_of_sub(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    InstId v3 = operand(module, v2, 0);
    InstId v4 = operand(module, v2, 1);
    if (!(kind_of(module, v4) >= KIND_CONSTANT)) return NO_INST;
    uint64_t k0[MAX_LANES];
    double D[MAX_LANES];
    if (!(float_lanes(module, v1, D))) return NO_INST;
    double C[MAX_LANES];
    if (!(float_lanes(module, v4, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= encode_ordinary((D[lane] + C[lane]), type_at(module, type_id_of(module, match->root))->width, &k0[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 212, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_INFINITY | MAY_IGNORE_ZERO_SIGN | MAY_REASSOCIATE, match->root, v2))) return NO_INST;
    InstId r0 = make_lanes(match->module, type_id_of(module, match->root), k0);
    InstId r1 = v3;
    return REWRITE_ROOT(match, OpFSub, r0, r1);
}

/* frest_of_rest: FSub(D, FSub(C, x)) => FAdd(x, D - C) needs nnan ninf nsz reassoc */
RULE rule_frest_of_rest(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    InstId v3 = operand(module, v2, 0);
    if (!(kind_of(module, v3) >= KIND_CONSTANT)) return NO_INST;
    InstId v4 = operand(module, v2, 1);
    uint64_t k0[MAX_LANES];
    double D[MAX_LANES];
    if (!(float_lanes(module, v1, D))) return NO_INST;
    double C[MAX_LANES];
    if (!(float_lanes(module, v3, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= encode_ordinary((D[lane] - C[lane]), type_at(module, type_id_of(module, match->root))->width, &k0[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 213, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_INFINITY | MAY_IGNORE_ZERO_SIGN | MAY_REASSOCIATE, match->root, v2))) return NO_INST;
    InstId r0 = v4;
    InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
    return REWRITE_ROOT(match, OpFAdd, r0, r1);
}

/* fadd_sub: FSub(FAdd(x, y), y) => x needs nnan ninf nsz reassoc */
RULE rule_fadd_sub(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(v3 == v4)) continue;
        if (!(COMMIT(match, 214, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_INFINITY | MAY_IGNORE_ZERO_SIGN | MAY_REASSOCIATE, match->root, v1))) continue;
        return replace_root(match, v2);
    }
    return NO_INST;
}

/* fsub_add: FAdd(FSub(x, y), y) => x needs nnan ninf nsz reassoc */
RULE rule_fsub_add(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    if (!(v3 == v4)) return NO_INST;
    if (!(COMMIT(match, 215, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_INFINITY | MAY_IGNORE_ZERO_SIGN | MAY_REASSOCIATE, match->root, v1))) return NO_INST;
    return replace_root(match, v2);
}

/* fsub_own_sub: FSub(x, FSub(x, y)) => y needs nnan ninf nsz reassoc */
RULE rule_fsub_own_sub(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    InstId v3 = operand(module, v2, 0);
    InstId v4 = operand(module, v2, 1);
    if (!(v3 == v1)) return NO_INST;
    if (!(COMMIT(match, 216, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_INFINITY | MAY_IGNORE_ZERO_SIGN | MAY_REASSOCIATE, match->root, v2))) return NO_INST;
    return replace_root(match, v4);
}

/* fmul_div: FDiv(FMul(x, y), y) => x needs nnan ninf nsz reassoc */
RULE rule_fmul_div(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(v3 == v4)) continue;
        if (!(COMMIT(match, 217, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_INFINITY | MAY_IGNORE_ZERO_SIGN | MAY_REASSOCIATE, match->root, v1))) continue;
        return replace_root(match, v2);
    }
    return NO_INST;
}

/* fdiv_mul: FMul(FDiv(x, y), y) => x needs nnan ninf nsz reassoc */
RULE rule_fdiv_mul(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    if (!(v3 == v4)) return NO_INST;
    if (!(COMMIT(match, 218, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_INFINITY | MAY_IGNORE_ZERO_SIGN | MAY_REASSOCIATE, match->root, v1))) return NO_INST;
    return replace_root(match, v2);
}

/* factor_FAdd: FAdd(FMul(x, y), FMul(x, z)) => FMul(x, FAdd(y, z)) shrinks needs nnan ninf nsz reassoc */
RULE rule_factor_FAdd(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        for (uint32_t swap_v4 = 0; swap_v4 < 2; swap_v4++) {
            InstId v5 = operand(module, v4, 0 ^ swap_v4);
            InstId v6 = operand(module, v4, 1 ^ swap_v4);
            if (!(v5 == v2)) continue;
            if (!((dies_with(module, v1, match->root) ? 1 + 0 : 0) + (dies_with(module, v4, match->root) ? 1 + 0 : 0) >= 2)) continue;
            if (!(COMMIT(match, 219, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_INFINITY | MAY_IGNORE_ZERO_SIGN | MAY_REASSOCIATE, match->root, v1, v4))) continue;
            InstId r0 = v2;
            InstId r1 = v3;
            InstId r2 = v6;
            InstId r3 = BUILD_PART(match, OpFAdd, type_id_of(module, match->root), r1, r2);
            return REWRITE_ROOT(match, OpFMul, r0, r3);
        }
    }
    return NO_INST;
}

/* factor_FSub: FSub(FMul(x, y), FMul(x, z)) => FMul(x, FSub(y, z)) shrinks needs nnan ninf nsz reassoc */
RULE rule_factor_FSub(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        for (uint32_t swap_v4 = 0; swap_v4 < 2; swap_v4++) {
            InstId v5 = operand(module, v4, 0 ^ swap_v4);
            InstId v6 = operand(module, v4, 1 ^ swap_v4);
            if (!(v5 == v2)) continue;
            if (!((dies_with(module, v1, match->root) ? 1 + 0 : 0) + (dies_with(module, v4, match->root) ? 1 + 0 : 0) >= 2)) continue;
            if (!(COMMIT(match, 220, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_INFINITY | MAY_IGNORE_ZERO_SIGN | MAY_REASSOCIATE, match->root, v1, v4))) continue;
            InstId r0 = v2;
            InstId r1 = v3;
            InstId r2 = v6;
            InstId r3 = BUILD_PART(match, OpFSub, type_id_of(module, match->root), r1, r2);
            return REWRITE_ROOT(match, OpFMul, r0, r3);
        }
    }
    return NO_INST;
}

/* fone_more: FAdd(FMul(x, C), x) => FMul(x, C + 1.0) needs nnan ninf nsz reassoc */
RULE rule_fone_more(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(kind_of(module, v3) >= KIND_CONSTANT)) continue;
        if (!(v2 == v4)) continue;
        uint64_t k0[MAX_LANES];
        double C[MAX_LANES];
        if (!(float_lanes(module, v3, C))) continue;
        bool holds = true;
        FOR_EACH_LANE(lane, match) { holds &= encode_ordinary((C[lane] + 1.0), type_at(module, type_id_of(module, match->root))->width, &k0[lane]); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 221, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_INFINITY | MAY_IGNORE_ZERO_SIGN | MAY_REASSOCIATE, match->root, v1))) continue;
        InstId r0 = v4;
        InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
        return REWRITE_ROOT(match, OpFMul, r0, r1);
    }
    return NO_INST;
}

/* mix_same: FMix(x, x, z) => x needs nnan ninf nsz reassoc */
RULE rule_mix_same(Match *match, InstId v1, InstId v2, InstId v3) {
    const Module *module = match->module; (void)v3; (void)module;
    if (!(v2 == v1)) return NO_INST;
    if (!(COMMIT(match, 222, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_INFINITY | MAY_IGNORE_ZERO_SIGN | MAY_REASSOCIATE, match->root))) return NO_INST;
    return replace_root(match, v1);
}

/* less_floor: FSub(x, Floor(x)) => Fract(x) needs nnan ninf nsz reassoc */
RULE rule_less_floor(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    InstId v3 = operand(module, v2, 0);
    if (!(v3 == v1)) return NO_INST;
    if (!(module->is_structured)) return NO_INST;
    if (!(COMMIT(match, 223, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_INFINITY | MAY_IGNORE_ZERO_SIGN | MAY_REASSOCIATE, match->root, v2))) return NO_INST;
    InstId r0 = v1;
    return REWRITE_ROOT(match, GlslFract, r0);
}

/* root_squared: FMul(Sqrt(x), Sqrt(x)) => x needs nnan ninf nsz reassoc */
RULE rule_root_squared(Match *match, InstId v1, InstId v3) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v4 = operand(module, v3, 0);
    if (!(v4 == v2)) return NO_INST;
    if (!(COMMIT(match, 224, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_INFINITY | MAY_IGNORE_ZERO_SIGN | MAY_REASSOCIATE, match->root, v1, v3))) return NO_INST;
    return replace_root(match, v2);
}

/* root_of_square: Sqrt(FMul(x, x)) => FAbs(x) needs nnan ninf nsz reassoc */
RULE rule_root_of_square(Match *match, InstId v1) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(v3 == v2)) continue;
        if (!(module->is_structured)) continue;
        if (!(COMMIT(match, 225, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_INFINITY | MAY_IGNORE_ZERO_SIGN | MAY_REASSOCIATE, match->root, v1))) continue;
        InstId r0 = v2;
        return REWRITE_ROOT(match, GlslFAbs, r0);
    }
    return NO_INST;
}

/* power_one: Pow(x, 1.0) => x needs nnan ninf nsz reassoc */
RULE rule_power_one(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v2; (void)module;
    if (!(COMMIT(match, 226, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_INFINITY | MAY_IGNORE_ZERO_SIGN | MAY_REASSOCIATE, match->root))) return NO_INST;
    return replace_root(match, v1);
}

/* power_half: Pow(x, C) => Sqrt(x) if C == 0.5 needs nnan ninf nsz reassoc */
RULE rule_power_half(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    if (!(module->is_structured)) return NO_INST;
    double C[MAX_LANES];
    if (!(float_lanes(module, v2, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= (C[lane] == 0.5); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 227, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_INFINITY | MAY_IGNORE_ZERO_SIGN | MAY_REASSOCIATE, match->root))) return NO_INST;
    InstId r0 = v1;
    return REWRITE_ROOT(match, GlslSqrt, r0);
}

/* power_of_two: Pow(C, x) => Exp2(x) if C == 2.0 needs nnan ninf nsz reassoc */
RULE rule_power_of_two(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    if (!(module->is_structured)) return NO_INST;
    double C[MAX_LANES];
    if (!(float_lanes(module, v1, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= (C[lane] == 2.0); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 228, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_INFINITY | MAY_IGNORE_ZERO_SIGN | MAY_REASSOCIATE, match->root))) return NO_INST;
    InstId r0 = v2;
    return REWRITE_ROOT(match, GlslExp2, r0);
}

/* down_and_up_Exp: Exp(Log(x)) => x needs nnan ninf nsz reassoc */
RULE rule_down_and_up_Exp(Match *match, InstId v1) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    if (!(COMMIT(match, 229, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_INFINITY | MAY_IGNORE_ZERO_SIGN | MAY_REASSOCIATE, match->root, v1))) return NO_INST;
    return replace_root(match, v2);
}

/* down_and_up_Exp2: Exp2(Log2(x)) => x needs nnan ninf nsz reassoc */
RULE rule_down_and_up_Exp2(Match *match, InstId v1) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    if (!(COMMIT(match, 230, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_INFINITY | MAY_IGNORE_ZERO_SIGN | MAY_REASSOCIATE, match->root, v1))) return NO_INST;
    return replace_root(match, v2);
}

/* up_and_down_Exp: Log(Exp(x)) => x needs nnan ninf nsz reassoc */
RULE rule_up_and_down_Exp(Match *match, InstId v1) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    if (!(COMMIT(match, 231, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_INFINITY | MAY_IGNORE_ZERO_SIGN | MAY_REASSOCIATE, match->root, v1))) return NO_INST;
    return replace_root(match, v2);
}

/* up_and_down_Exp2: Log2(Exp2(x)) => x needs nnan ninf nsz reassoc */
RULE rule_up_and_down_Exp2(Match *match, InstId v1) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    if (!(COMMIT(match, 232, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_INFINITY | MAY_IGNORE_ZERO_SIGN | MAY_REASSOCIATE, match->root, v1))) return NO_INST;
    return replace_root(match, v2);
}

/* fadd_minus_zero: FAdd(x, -0.0) => x */
RULE rule_fadd_minus_zero(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v2; (void)module;
    if (!(COMMIT(match, 233, MAY_ASSUME_IEEE, match->root))) return NO_INST;
    return replace_root(match, v1);
}

/* fadd_zero: FAdd(x, 0.0) => x needs nsz */
RULE rule_fadd_zero(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v2; (void)module;
    if (!(COMMIT(match, 234, MAY_ASSUME_IEEE | MAY_IGNORE_ZERO_SIGN, match->root))) return NO_INST;
    return replace_root(match, v1);
}

/* fsub_zero: FSub(x, 0.0) => x */
RULE rule_fsub_zero(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v2; (void)module;
    if (!(COMMIT(match, 235, MAY_ASSUME_IEEE, match->root))) return NO_INST;
    return replace_root(match, v1);
}

/* fsub_minus_zero: FSub(x, -0.0) => x needs nsz */
RULE rule_fsub_minus_zero(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v2; (void)module;
    if (!(COMMIT(match, 236, MAY_ASSUME_IEEE | MAY_IGNORE_ZERO_SIGN, match->root))) return NO_INST;
    return replace_root(match, v1);
}

/* fsub_from_minus: FSub(-0.0, x) => FNegate(x) */
RULE rule_fsub_from_minus(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v1; (void)module;
    if (!(COMMIT(match, 237, MAY_ASSUME_IEEE, match->root))) return NO_INST;
    InstId r0 = v2;
    return REWRITE_ROOT(match, OpFNegate, r0);
}

/* fsub_from_zero: FSub(0.0, x) => FNegate(x) needs nsz */
RULE rule_fsub_from_zero(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v1; (void)module;
    if (!(COMMIT(match, 238, MAY_ASSUME_IEEE | MAY_IGNORE_ZERO_SIGN, match->root))) return NO_INST;
    InstId r0 = v2;
    return REWRITE_ROOT(match, OpFNegate, r0);
}

/* fsub_self: FSub(x, x) => 0.0 needs nnan ninf */
RULE rule_fsub_self(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    if (!(v2 == v1)) return NO_INST;
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= encode_ordinary(0.0, type_at(module, type_id_of(module, match->root))->width, &k0[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 239, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_INFINITY, match->root))) return NO_INST;
    return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
}

/* fdiv_self: FDiv(x, x) => 1.0 needs nnan ninf */
RULE rule_fdiv_self(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    if (!(v2 == v1)) return NO_INST;
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= encode_ordinary(1.0, type_at(module, type_id_of(module, match->root))->width, &k0[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 240, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_INFINITY, match->root))) return NO_INST;
    return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
}

/* by_one_FMul: FMul(x, 1.0) => x */
RULE rule_by_one_FMul(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v2; (void)module;
    if (!(COMMIT(match, 241, MAY_ASSUME_IEEE, match->root))) return NO_INST;
    return replace_root(match, v1);
}

/* by_one_FDiv: FDiv(x, 1.0) => x */
RULE rule_by_one_FDiv(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v2; (void)module;
    if (!(COMMIT(match, 242, MAY_ASSUME_IEEE, match->root))) return NO_INST;
    return replace_root(match, v1);
}

/* by_minus_one_FMul: FMul(x, -1.0) => FNegate(x) */
RULE rule_by_minus_one_FMul(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v2; (void)module;
    if (!(COMMIT(match, 243, MAY_ASSUME_IEEE, match->root))) return NO_INST;
    InstId r0 = v1;
    return REWRITE_ROOT(match, OpFNegate, r0);
}

/* by_minus_one_FDiv: FDiv(x, -1.0) => FNegate(x) */
RULE rule_by_minus_one_FDiv(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v2; (void)module;
    if (!(COMMIT(match, 244, MAY_ASSUME_IEEE, match->root))) return NO_INST;
    InstId r0 = v1;
    return REWRITE_ROOT(match, OpFNegate, r0);
}

/* of_negs_FMul: FMul(FNegate(x), FNegate(y)) => FMul(x, y) */
RULE rule_of_negs_FMul(Match *match, InstId v1, InstId v3) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v4 = operand(module, v3, 0);
    if (!(COMMIT(match, 245, MAY_ASSUME_IEEE, match->root, v1, v3))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v4;
    return REWRITE_ROOT(match, OpFMul, r0, r1);
}

/* of_negs_FDiv: FDiv(FNegate(x), FNegate(y)) => FDiv(x, y) */
RULE rule_of_negs_FDiv(Match *match, InstId v1, InstId v3) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v4 = operand(module, v3, 0);
    if (!(COMMIT(match, 246, MAY_ASSUME_IEEE, match->root, v1, v3))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v4;
    return REWRITE_ROOT(match, OpFDiv, r0, r1);
}

/* neg_by_FMul: FMul(FNegate(x), C) => FMul(x, -C) */
RULE rule_neg_by_FMul(Match *match, InstId v1, InstId v3) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    uint64_t k0[MAX_LANES];
    double C[MAX_LANES];
    if (!(float_lanes(module, v3, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= encode_ordinary((-C[lane]), type_at(module, type_id_of(module, match->root))->width, &k0[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 247, MAY_ASSUME_IEEE, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
    return REWRITE_ROOT(match, OpFMul, r0, r1);
}

/* neg_by_FDiv: FDiv(FNegate(x), C) => FDiv(x, -C) */
RULE rule_neg_by_FDiv(Match *match, InstId v1, InstId v3) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    uint64_t k0[MAX_LANES];
    double C[MAX_LANES];
    if (!(float_lanes(module, v3, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= encode_ordinary((-C[lane]), type_at(module, type_id_of(module, match->root))->width, &k0[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 248, MAY_ASSUME_IEEE, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
    return REWRITE_ROOT(match, OpFDiv, r0, r1);
}

/* neg_of_FMul: FNegate(FMul(x, C)) => FMul(x, -C) shrinks */
RULE rule_neg_of_FMul(Match *match, InstId v1) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(kind_of(module, v3) >= KIND_CONSTANT)) continue;
        uint64_t k0[MAX_LANES];
        if (!((dies_with(module, v1, match->root) ? 1 + 0 : 0) >= 1)) continue;
        double C[MAX_LANES];
        if (!(float_lanes(module, v3, C))) continue;
        bool holds = true;
        FOR_EACH_LANE(lane, match) { holds &= encode_ordinary((-C[lane]), type_at(module, type_id_of(module, match->root))->width, &k0[lane]); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 249, MAY_ASSUME_IEEE, match->root, v1))) continue;
        InstId r0 = v2;
        InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
        return REWRITE_ROOT(match, OpFMul, r0, r1);
    }
    return NO_INST;
}

/* neg_of_FDiv: FNegate(FDiv(x, C)) => FDiv(x, -C) shrinks */
RULE rule_neg_of_FDiv(Match *match, InstId v1) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    if (!(kind_of(module, v3) >= KIND_CONSTANT)) return NO_INST;
    uint64_t k0[MAX_LANES];
    if (!((dies_with(module, v1, match->root) ? 1 + 0 : 0) >= 1)) return NO_INST;
    double C[MAX_LANES];
    if (!(float_lanes(module, v3, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= encode_ordinary((-C[lane]), type_at(module, type_id_of(module, match->root))->width, &k0[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 250, MAY_ASSUME_IEEE, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
    return REWRITE_ROOT(match, OpFDiv, r0, r1);
}

/* neg_of_neg_FMul: FNegate(FMul(FNegate(x), y)) => FMul(x, y) shrinks */
RULE rule_neg_of_neg_FMul(Match *match, InstId v1) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        if (!((kind_of(module, v2) == OpFNegate))) continue;
        InstId v4 = operand(module, v1, 1 ^ swap_v1);
        InstId v3 = operand(module, v2, 0);
        if (!((dies_with(module, v1, match->root) ? 1 + (dies_with(module, v2, match->root) ? 1 + 0 : 0) : 0) >= 1)) continue;
        if (!(COMMIT(match, 251, MAY_ASSUME_IEEE, match->root, v1, v2))) continue;
        InstId r0 = v3;
        InstId r1 = v4;
        return REWRITE_ROOT(match, OpFMul, r0, r1);
    }
    return NO_INST;
}

/* neg_of_neg_FDiv: FNegate(FDiv(FNegate(x), y)) => FDiv(x, y) shrinks */
RULE rule_neg_of_neg_FDiv(Match *match, InstId v1) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    if (!((kind_of(module, v2) == OpFNegate))) return NO_INST;
    InstId v4 = operand(module, v1, 1);
    InstId v3 = operand(module, v2, 0);
    if (!((dies_with(module, v1, match->root) ? 1 + (dies_with(module, v2, match->root) ? 1 + 0 : 0) : 0) >= 1)) return NO_INST;
    if (!(COMMIT(match, 252, MAY_ASSUME_IEEE, match->root, v1, v2))) return NO_INST;
    InstId r0 = v3;
    InstId r1 = v4;
    return REWRITE_ROOT(match, OpFDiv, r0, r1);
}

/* fmul_zero_00: FMul(x, 0.0) => 0.0 needs nnan ninf nsz */
RULE rule_fmul_zero_00(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v1; (void)v2;
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= encode_ordinary(0.0, type_at(module, type_id_of(module, match->root))->width, &k0[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 253, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_INFINITY | MAY_IGNORE_ZERO_SIGN, match->root))) return NO_INST;
    return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
}

/* fmul_zero_Minus00: FMul(x, -0.0) => 0.0 needs nnan ninf nsz */
RULE rule_fmul_zero_Minus00(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v1; (void)v2;
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= encode_ordinary(0.0, type_at(module, type_id_of(module, match->root))->width, &k0[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 254, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_INFINITY | MAY_IGNORE_ZERO_SIGN, match->root))) return NO_INST;
    return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
}

/* fdiv_zero_00: FDiv(0.0, x) => 0.0 needs nnan nsz */
RULE rule_fdiv_zero_00(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v1; (void)v2;
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= encode_ordinary(0.0, type_at(module, type_id_of(module, match->root))->width, &k0[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 255, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_ZERO_SIGN, match->root))) return NO_INST;
    return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
}

/* fdiv_zero_Minus00: FDiv(-0.0, x) => 0.0 needs nnan nsz */
RULE rule_fdiv_zero_Minus00(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v1; (void)v2;
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= encode_ordinary(0.0, type_at(module, type_id_of(module, match->root))->width, &k0[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 256, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_ZERO_SIGN, match->root))) return NO_INST;
    return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
}

/* fma_zero_00: Fma(x, 0.0, z) => z needs nnan ninf nsz */
RULE rule_fma_zero_00(Match *match, InstId v1, InstId v2, InstId v3) {
    const Module *module = match->module; (void)v1; (void)v2; (void)module;
    if (!(COMMIT(match, 257, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_INFINITY | MAY_IGNORE_ZERO_SIGN, match->root))) return NO_INST;
    return replace_root(match, v3);
}

/* fma_zero_Minus00: Fma(x, -0.0, z) => z needs nnan ninf nsz */
RULE rule_fma_zero_Minus00(Match *match, InstId v1, InstId v2, InstId v3) {
    const Module *module = match->module; (void)v1; (void)v2; (void)module;
    if (!(COMMIT(match, 258, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_INFINITY | MAY_IGNORE_ZERO_SIGN, match->root))) return NO_INST;
    return replace_root(match, v3);
}

/* fma_no_sum_00: Fma(x, y, 0.0) => FMul(x, y) needs nsz */
RULE rule_fma_no_sum_00(Match *match, InstId v1, InstId v2, InstId v3) {
    const Module *module = match->module; (void)v3; (void)module;
    if (!(COMMIT(match, 259, MAY_ASSUME_IEEE | MAY_IGNORE_ZERO_SIGN, match->root))) return NO_INST;
    InstId r0 = v1;
    InstId r1 = v2;
    return REWRITE_ROOT(match, OpFMul, r0, r1);
}

/* fma_no_sum_Minus00: Fma(x, y, -0.0) => FMul(x, y) needs nsz */
RULE rule_fma_no_sum_Minus00(Match *match, InstId v1, InstId v2, InstId v3) {
    const Module *module = match->module; (void)v3; (void)module;
    if (!(COMMIT(match, 260, MAY_ASSUME_IEEE | MAY_IGNORE_ZERO_SIGN, match->root))) return NO_INST;
    InstId r0 = v1;
    InstId r1 = v2;
    return REWRITE_ROOT(match, OpFMul, r0, r1);
}

/* fma_one: Fma(x, 1.0, z) => FAdd(x, z) */
RULE rule_fma_one(Match *match, InstId v1, InstId v2, InstId v3) {
    const Module *module = match->module; (void)v2; (void)module;
    if (!(COMMIT(match, 261, MAY_ASSUME_IEEE, match->root))) return NO_INST;
    InstId r0 = v1;
    InstId r1 = v3;
    return REWRITE_ROOT(match, OpFAdd, r0, r1);
}

/* fma_minus_one: Fma(x, -1.0, z) => FSub(z, x) */
RULE rule_fma_minus_one(Match *match, InstId v1, InstId v2, InstId v3) {
    const Module *module = match->module; (void)v2; (void)module;
    if (!(COMMIT(match, 262, MAY_ASSUME_IEEE, match->root))) return NO_INST;
    InstId r0 = v3;
    InstId r1 = v1;
    return REWRITE_ROOT(match, OpFSub, r0, r1);
}

/* fma_negs: Fma(FNegate(x), FNegate(y), z) => Fma(x, y, z) */
RULE rule_fma_negs(Match *match, InstId v1, InstId v3, InstId v5) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v4 = operand(module, v3, 0);
    if (!(module->is_structured)) return NO_INST;
    if (!(COMMIT(match, 263, MAY_ASSUME_IEEE, match->root, v1, v3))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v4;
    InstId r2 = v5;
    return REWRITE_ROOT(match, GlslFma, r0, r1, r2);
}

/* fma_neg: Fma(FNegate(x), C, z) => Fma(x, -C, z) */
RULE rule_fma_neg(Match *match, InstId v1, InstId v3, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    uint64_t k0[MAX_LANES];
    if (!(module->is_structured)) return NO_INST;
    double C[MAX_LANES];
    if (!(float_lanes(module, v3, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= encode_ordinary((-C[lane]), type_at(module, type_id_of(module, match->root))->width, &k0[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 264, MAY_ASSUME_IEEE, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
    InstId r2 = v4;
    return REWRITE_ROOT(match, GlslFma, r0, r1, r2);
}

/* fneg_twice: FNegate(FNegate(x)) => x */
RULE rule_fneg_twice(Match *match, InstId v1) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    if (!(COMMIT(match, 265, MAY_ASSUME_IEEE, match->root, v1))) return NO_INST;
    return replace_root(match, v2);
}

/* fadd_neg: FAdd(x, FNegate(y)) => FSub(x, y) */
RULE rule_fadd_neg(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    InstId v3 = operand(module, v2, 0);
    if (!(COMMIT(match, 266, MAY_ASSUME_IEEE, match->root, v2))) return NO_INST;
    InstId r0 = v1;
    InstId r1 = v3;
    return REWRITE_ROOT(match, OpFSub, r0, r1);
}

/* fsub_neg: FSub(x, FNegate(y)) => FAdd(x, y) */
RULE rule_fsub_neg(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    InstId v3 = operand(module, v2, 0);
    if (!(COMMIT(match, 267, MAY_ASSUME_IEEE, match->root, v2))) return NO_INST;
    InstId r0 = v1;
    InstId r1 = v3;
    return REWRITE_ROOT(match, OpFAdd, r0, r1);
}

/* fsub_from_neg: FSub(FNegate(x), C) => FSub(-C, x) */
RULE rule_fsub_from_neg(Match *match, InstId v1, InstId v3) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    uint64_t k0[MAX_LANES];
    double C[MAX_LANES];
    if (!(float_lanes(module, v3, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= encode_ordinary((-C[lane]), type_at(module, type_id_of(module, match->root))->width, &k0[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 268, MAY_ASSUME_IEEE, match->root, v1))) return NO_INST;
    InstId r0 = make_lanes(match->module, type_id_of(module, match->root), k0);
    InstId r1 = v2;
    return REWRITE_ROOT(match, OpFSub, r0, r1);
}

/* fneg_sub: FNegate(FSub(x, y)) => FSub(y, x) shrinks needs nsz */
RULE rule_fneg_sub(Match *match, InstId v1) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    if (!((dies_with(module, v1, match->root) ? 1 + 0 : 0) >= 1)) return NO_INST;
    if (!(COMMIT(match, 269, MAY_ASSUME_IEEE | MAY_IGNORE_ZERO_SIGN, match->root, v1))) return NO_INST;
    InstId r0 = v3;
    InstId r1 = v2;
    return REWRITE_ROOT(match, OpFSub, r0, r1);
}

/* fneg_add: FNegate(FAdd(x, C)) => FSub(-C, x) shrinks needs nsz */
RULE rule_fneg_add(Match *match, InstId v1) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(kind_of(module, v3) >= KIND_CONSTANT)) continue;
        uint64_t k0[MAX_LANES];
        if (!((dies_with(module, v1, match->root) ? 1 + 0 : 0) >= 1)) continue;
        double C[MAX_LANES];
        if (!(float_lanes(module, v3, C))) continue;
        bool holds = true;
        FOR_EACH_LANE(lane, match) { holds &= encode_ordinary((-C[lane]), type_at(module, type_id_of(module, match->root))->width, &k0[lane]); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 270, MAY_ASSUME_IEEE | MAY_IGNORE_ZERO_SIGN, match->root, v1))) continue;
        InstId r0 = make_lanes(match->module, type_id_of(module, match->root), k0);
        InstId r1 = v2;
        return REWRITE_ROOT(match, OpFSub, r0, r1);
    }
    return NO_INST;
}

/* over_neg: FDiv(C, FNegate(x)) => FDiv(-C, x) */
RULE rule_over_neg(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    InstId v3 = operand(module, v2, 0);
    uint64_t k0[MAX_LANES];
    double C[MAX_LANES];
    if (!(float_lanes(module, v1, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= encode_ordinary((-C[lane]), type_at(module, type_id_of(module, match->root))->width, &k0[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 271, MAY_ASSUME_IEEE, match->root, v2))) return NO_INST;
    InstId r0 = make_lanes(match->module, type_id_of(module, match->root), k0);
    InstId r1 = v3;
    return REWRITE_ROOT(match, OpFDiv, r0, r1);
}

/* neg_over: FNegate(FDiv(C, x)) => FDiv(-C, x) shrinks */
RULE rule_neg_over(Match *match, InstId v1) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    if (!(kind_of(module, v2) >= KIND_CONSTANT)) return NO_INST;
    InstId v3 = operand(module, v1, 1);
    uint64_t k0[MAX_LANES];
    if (!((dies_with(module, v1, match->root) ? 1 + 0 : 0) >= 1)) return NO_INST;
    double C[MAX_LANES];
    if (!(float_lanes(module, v2, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= encode_ordinary((-C[lane]), type_at(module, type_id_of(module, match->root))->width, &k0[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 272, MAY_ASSUME_IEEE, match->root, v1))) return NO_INST;
    InstId r0 = make_lanes(match->module, type_id_of(module, match->root), k0);
    InstId r1 = v3;
    return REWRITE_ROOT(match, OpFDiv, r0, r1);
}

/* exact_reciprocal: FDiv(x, C) => FMul(x, 1.0 / C) if is_binary_scale(C) */
RULE rule_exact_reciprocal(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    uint64_t k0[MAX_LANES];
    double C[MAX_LANES];
    if (!(float_lanes(module, v2, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= is_binary_scale(C[lane]); holds &= encode_ordinary((1.0 / C[lane]), type_at(module, type_id_of(module, match->root))->width, &k0[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 273, MAY_ASSUME_IEEE, match->root))) return NO_INST;
    InstId r0 = v1;
    InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
    return REWRITE_ROOT(match, OpFMul, r0, r1);
}

/* scale_then_mul: FMul(FMul(x, C), D) => FMul(x, C * D) if is_binary_scale(C) and abs(C) >= 1.0 needs ninf nnan */
RULE rule_scale_then_mul(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(kind_of(module, v3) >= KIND_CONSTANT)) continue;
        uint64_t k0[MAX_LANES];
        double D[MAX_LANES];
        if (!(float_lanes(module, v4, D))) continue;
        double C[MAX_LANES];
        if (!(float_lanes(module, v3, C))) continue;
        bool holds = true;
        FOR_EACH_LANE(lane, match) { holds &= (is_binary_scale(C[lane]) && (fabs(C[lane]) >= 1.0)); holds &= encode_ordinary((C[lane] * D[lane]), type_at(module, type_id_of(module, match->root))->width, &k0[lane]); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 274, MAY_ASSUME_IEEE | MAY_IGNORE_INFINITY | MAY_IGNORE_NAN, match->root, v1))) continue;
        InstId r0 = v2;
        InstId r1 = make_lanes(match->module, type_id_of(module, match->root), k0);
        return REWRITE_ROOT(match, OpFMul, r0, r1);
    }
    return NO_INST;
}

/* fabs_twice: FAbs(FAbs(x)) => FAbs(x) */
RULE rule_fabs_twice(Match *match, InstId v1) {
    const Module *module = match->module; (void)module;
    if (!(COMMIT(match, 275, MAY_ASSUME_IEEE, match->root, v1))) return NO_INST;
    return replace_root(match, v1);
}

/* fabs_of_neg: FAbs(FNegate(x)) => FAbs(x) */
RULE rule_fabs_of_neg(Match *match, InstId v1) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    if (!(module->is_structured)) return NO_INST;
    if (!(COMMIT(match, 276, MAY_ASSUME_IEEE, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    return REWRITE_ROOT(match, GlslFAbs, r0);
}

/* fabs_of_square: FAbs(FMul(x, x)) => FMul(x, x) */
RULE rule_fabs_of_square(Match *match, InstId v1) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(v3 == v2)) continue;
        if (!(COMMIT(match, 277, MAY_ASSUME_IEEE, match->root, v1))) continue;
        return replace_root(match, v1);
    }
    return NO_INST;
}

/* fabs_of_unsigned: FAbs(ConvertUToF(x)) => ConvertUToF(x) */
RULE rule_fabs_of_unsigned(Match *match, InstId v1) {
    const Module *module = match->module; (void)module;
    if (!(COMMIT(match, 278, MAY_ASSUME_IEEE, match->root, v1))) return NO_INST;
    return replace_root(match, v1);
}

/* fmax_of_neg: FMax(x, FNegate(x)) => FAbs(x) needs nsz */
RULE rule_fmax_of_neg(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    InstId v3 = operand(module, v2, 0);
    if (!(v3 == v1)) return NO_INST;
    if (!(module->is_structured)) return NO_INST;
    if (!(COMMIT(match, 279, MAY_ASSUME_IEEE | MAY_IGNORE_ZERO_SIGN, match->root, v2))) return NO_INST;
    InstId r0 = v1;
    return REWRITE_ROOT(match, GlslFAbs, r0);
}

/* fsign_twice: FSign(FSign(x)) => FSign(x) */
RULE rule_fsign_twice(Match *match, InstId v1) {
    const Module *module = match->module; (void)module;
    if (!(COMMIT(match, 280, MAY_ASSUME_IEEE, match->root, v1))) return NO_INST;
    return replace_root(match, v1);
}

/* self_FMin: FMin(x, x) => x */
RULE rule_self_FMin(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)module;
    if (!(v2 == v1)) return NO_INST;
    if (!(COMMIT(match, 281, MAY_ASSUME_IEEE, match->root))) return NO_INST;
    return replace_root(match, v1);
}

/* self_FMax: FMax(x, x) => x */
RULE rule_self_FMax(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)module;
    if (!(v2 == v1)) return NO_INST;
    if (!(COMMIT(match, 282, MAY_ASSUME_IEEE, match->root))) return NO_INST;
    return replace_root(match, v1);
}

/* self_NMin: NMin(x, x) => x */
RULE rule_self_NMin(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)module;
    if (!(v2 == v1)) return NO_INST;
    if (!(COMMIT(match, 283, MAY_ASSUME_IEEE, match->root))) return NO_INST;
    return replace_root(match, v1);
}

/* self_NMax: NMax(x, x) => x */
RULE rule_self_NMax(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)module;
    if (!(v2 == v1)) return NO_INST;
    if (!(COMMIT(match, 284, MAY_ASSUME_IEEE, match->root))) return NO_INST;
    return replace_root(match, v1);
}

/* again_FMin: FMin(FMin(x, y), y) => FMin(x, y) */
RULE rule_again_FMin(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v3 = operand(module, v1, 1);
    if (!(v3 == v4)) return NO_INST;
    if (!(COMMIT(match, 285, MAY_ASSUME_IEEE, match->root, v1))) return NO_INST;
    return replace_root(match, v1);
}

/* again_FMax: FMax(FMax(x, y), y) => FMax(x, y) */
RULE rule_again_FMax(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v3 = operand(module, v1, 1);
    if (!(v3 == v4)) return NO_INST;
    if (!(COMMIT(match, 286, MAY_ASSUME_IEEE, match->root, v1))) return NO_INST;
    return replace_root(match, v1);
}

/* again_NMin: NMin(NMin(x, y), y) => NMin(x, y) */
RULE rule_again_NMin(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v3 = operand(module, v1, 1);
    if (!(v3 == v4)) return NO_INST;
    if (!(COMMIT(match, 287, MAY_ASSUME_IEEE, match->root, v1))) return NO_INST;
    return replace_root(match, v1);
}

/* again_NMax: NMax(NMax(x, y), y) => NMax(x, y) */
RULE rule_again_NMax(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v3 = operand(module, v1, 1);
    if (!(v3 == v4)) return NO_INST;
    if (!(COMMIT(match, 288, MAY_ASSUME_IEEE, match->root, v1))) return NO_INST;
    return replace_root(match, v1);
}

/* bounds_meet_FMin: FMin(FMin(x, C), D) => FMin(x, FMin(C, D)) if is_ordinary(C) and is_ordinary(D) needs nsz */
RULE rule_bounds_meet_FMin(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    if (!(kind_of(module, v3) >= KIND_CONSTANT)) return NO_INST;
    if (!(module->is_structured)) return NO_INST;
    double D[MAX_LANES];
    if (!(float_lanes(module, v4, D))) return NO_INST;
    double C[MAX_LANES];
    if (!(float_lanes(module, v3, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= (isfinite(C[lane]) && isfinite(D[lane])); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 289, MAY_ASSUME_IEEE | MAY_IGNORE_ZERO_SIGN, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v3;
    InstId r2 = v4;
    InstId r3 = BUILD_PART(match, GlslFMin, type_id_of(module, match->root), r1, r2);
    return REWRITE_ROOT(match, GlslFMin, r0, r3);
}

/* bounds_meet_FMax: FMax(FMax(x, C), D) => FMax(x, FMax(C, D)) if is_ordinary(C) and is_ordinary(D) needs nsz */
RULE rule_bounds_meet_FMax(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    if (!(kind_of(module, v3) >= KIND_CONSTANT)) return NO_INST;
    if (!(module->is_structured)) return NO_INST;
    double D[MAX_LANES];
    if (!(float_lanes(module, v4, D))) return NO_INST;
    double C[MAX_LANES];
    if (!(float_lanes(module, v3, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= (isfinite(C[lane]) && isfinite(D[lane])); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 290, MAY_ASSUME_IEEE | MAY_IGNORE_ZERO_SIGN, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v3;
    InstId r2 = v4;
    InstId r3 = BUILD_PART(match, GlslFMax, type_id_of(module, match->root), r1, r2);
    return REWRITE_ROOT(match, GlslFMax, r0, r3);
}

/* bounds_meet_NMin: NMin(NMin(x, C), D) => NMin(x, NMin(C, D)) if is_ordinary(C) and is_ordinary(D) needs nsz */
RULE rule_bounds_meet_NMin(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    if (!(kind_of(module, v3) >= KIND_CONSTANT)) return NO_INST;
    if (!(module->is_structured)) return NO_INST;
    double D[MAX_LANES];
    if (!(float_lanes(module, v4, D))) return NO_INST;
    double C[MAX_LANES];
    if (!(float_lanes(module, v3, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= (isfinite(C[lane]) && isfinite(D[lane])); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 291, MAY_ASSUME_IEEE | MAY_IGNORE_ZERO_SIGN, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v3;
    InstId r2 = v4;
    InstId r3 = BUILD_PART(match, GlslNMin, type_id_of(module, match->root), r1, r2);
    return REWRITE_ROOT(match, GlslNMin, r0, r3);
}

/* bounds_meet_NMax: NMax(NMax(x, C), D) => NMax(x, NMax(C, D)) if is_ordinary(C) and is_ordinary(D) needs nsz */
RULE rule_bounds_meet_NMax(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    if (!(kind_of(module, v3) >= KIND_CONSTANT)) return NO_INST;
    if (!(module->is_structured)) return NO_INST;
    double D[MAX_LANES];
    if (!(float_lanes(module, v4, D))) return NO_INST;
    double C[MAX_LANES];
    if (!(float_lanes(module, v3, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= (isfinite(C[lane]) && isfinite(D[lane])); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 292, MAY_ASSUME_IEEE | MAY_IGNORE_ZERO_SIGN, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v3;
    InstId r2 = v4;
    InstId r3 = BUILD_PART(match, GlslNMax, type_id_of(module, match->root), r1, r2);
    return REWRITE_ROOT(match, GlslNMax, r0, r3);
}

/* fmax_then_min: FMin(FMax(x, C), D) => FClamp(x, C, D) if C <= D shrinks */
RULE rule_fmax_then_min(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    if (!(kind_of(module, v3) >= KIND_CONSTANT)) return NO_INST;
    if (!((dies_with(module, v1, match->root) ? 1 + 0 : 0) >= 1)) return NO_INST;
    if (!(module->is_structured)) return NO_INST;
    double D[MAX_LANES];
    if (!(float_lanes(module, v4, D))) return NO_INST;
    double C[MAX_LANES];
    if (!(float_lanes(module, v3, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= (C[lane] <= D[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 293, MAY_ASSUME_IEEE, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v3;
    InstId r2 = v4;
    return REWRITE_ROOT(match, GlslFClamp, r0, r1, r2);
}

/* fmin_then_max: FMax(FMin(x, D), C) => FClamp(x, C, D) if C <= D shrinks needs nnan nsz */
RULE rule_fmin_then_max(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    if (!(kind_of(module, v3) >= KIND_CONSTANT)) return NO_INST;
    if (!((dies_with(module, v1, match->root) ? 1 + 0 : 0) >= 1)) return NO_INST;
    if (!(module->is_structured)) return NO_INST;
    double C[MAX_LANES];
    if (!(float_lanes(module, v4, C))) return NO_INST;
    double D[MAX_LANES];
    if (!(float_lanes(module, v3, D))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= (C[lane] <= D[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 294, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_ZERO_SIGN, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v4;
    InstId r2 = v3;
    return REWRITE_ROOT(match, GlslFClamp, r0, r1, r2);
}

/* fclamp_twice: FClamp(FClamp(x, C, D), E, F) => FClamp(x, C, D) if E <= C and D <= F */
RULE rule_fclamp_twice(Match *match, InstId v1, InstId v5, InstId v6) {
    const Module *module = match->module;
    InstId v3 = operand(module, v1, 1);
    if (!(kind_of(module, v3) >= KIND_CONSTANT)) return NO_INST;
    InstId v4 = operand(module, v1, 2);
    if (!(kind_of(module, v4) >= KIND_CONSTANT)) return NO_INST;
    double E[MAX_LANES];
    if (!(float_lanes(module, v5, E))) return NO_INST;
    double F[MAX_LANES];
    if (!(float_lanes(module, v6, F))) return NO_INST;
    double C[MAX_LANES];
    if (!(float_lanes(module, v3, C))) return NO_INST;
    double D[MAX_LANES];
    if (!(float_lanes(module, v4, D))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= ((E[lane] <= C[lane]) && (D[lane] <= F[lane])); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 295, MAY_ASSUME_IEEE, match->root, v1))) return NO_INST;
    return replace_root(match, v1);
}

/* fclamp_of_max: FClamp(FMax(x, E), C, D) => FClamp(x, C, D) if E <= C needs nsz */
RULE rule_fclamp_of_max(Match *match, InstId v1, InstId v4, InstId v5) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    if (!(kind_of(module, v3) >= KIND_CONSTANT)) return NO_INST;
    if (!(module->is_structured)) return NO_INST;
    double C[MAX_LANES];
    if (!(float_lanes(module, v4, C))) return NO_INST;
    double E[MAX_LANES];
    if (!(float_lanes(module, v3, E))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= (E[lane] <= C[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 296, MAY_ASSUME_IEEE | MAY_IGNORE_ZERO_SIGN, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v4;
    InstId r2 = v5;
    return REWRITE_ROOT(match, GlslFClamp, r0, r1, r2);
}

/* fmax_of_clamp: FMax(FClamp(x, C, D), E) => FClamp(x, C, D) if E <= C */
RULE rule_fmax_of_clamp(Match *match, InstId v1, InstId v5) {
    const Module *module = match->module;
    InstId v3 = operand(module, v1, 1);
    if (!(kind_of(module, v3) >= KIND_CONSTANT)) return NO_INST;
    InstId v4 = operand(module, v1, 2);
    if (!(kind_of(module, v4) >= KIND_CONSTANT)) return NO_INST;
    double E[MAX_LANES];
    if (!(float_lanes(module, v5, E))) return NO_INST;
    double C[MAX_LANES];
    if (!(float_lanes(module, v3, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= (E[lane] <= C[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 297, MAY_ASSUME_IEEE, match->root, v1))) return NO_INST;
    return replace_root(match, v1);
}

/* fmin_of_clamp: FMin(FClamp(x, C, D), E) => FClamp(x, C, D) if E >= D */
RULE rule_fmin_of_clamp(Match *match, InstId v1, InstId v5) {
    const Module *module = match->module;
    InstId v3 = operand(module, v1, 1);
    if (!(kind_of(module, v3) >= KIND_CONSTANT)) return NO_INST;
    InstId v4 = operand(module, v1, 2);
    if (!(kind_of(module, v4) >= KIND_CONSTANT)) return NO_INST;
    double E[MAX_LANES];
    if (!(float_lanes(module, v5, E))) return NO_INST;
    double D[MAX_LANES];
    if (!(float_lanes(module, v4, D))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= (E[lane] >= D[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 298, MAY_ASSUME_IEEE, match->root, v1))) return NO_INST;
    return replace_root(match, v1);
}

/* mix_none: FMix(x, y, 0.0) => x needs nnan ninf nsz */
RULE rule_mix_none(Match *match, InstId v1, InstId v2, InstId v3) {
    const Module *module = match->module; (void)v2; (void)v3; (void)module;
    if (!(COMMIT(match, 299, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_INFINITY | MAY_IGNORE_ZERO_SIGN, match->root))) return NO_INST;
    return replace_root(match, v1);
}

/* mix_all: FMix(x, y, 1.0) => y needs nnan ninf nsz */
RULE rule_mix_all(Match *match, InstId v1, InstId v2, InstId v3) {
    const Module *module = match->module; (void)v1; (void)v3; (void)module;
    if (!(COMMIT(match, 300, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_INFINITY | MAY_IGNORE_ZERO_SIGN, match->root))) return NO_INST;
    return replace_root(match, v2);
}

/* mix_from_zero: FMix(0.0, y, z) => FMul(y, z) needs nnan ninf nsz */
RULE rule_mix_from_zero(Match *match, InstId v1, InstId v2, InstId v3) {
    const Module *module = match->module; (void)v1; (void)module;
    if (!(COMMIT(match, 301, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_INFINITY | MAY_IGNORE_ZERO_SIGN, match->root))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v3;
    return REWRITE_ROOT(match, OpFMul, r0, r1);
}

/* mix_by_flag: FMix(x, y, Select(p, 1.0, 0.0)) => Select(p, y, x) needs nnan ninf nsz */
RULE rule_mix_by_flag(Match *match, InstId v1, InstId v2, InstId v3) {
    const Module *module = match->module;
    InstId v4 = operand(module, v3, 0);
    InstId v5 = operand(module, v3, 1);
    if (!((kind_of(module, v5) == KIND_ONE))) return NO_INST;
    InstId v6 = operand(module, v3, 2);
    if (!((kind_of(module, v6) == KIND_ZERO))) return NO_INST;
    if (!(COMMIT(match, 302, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_INFINITY | MAY_IGNORE_ZERO_SIGN, match->root, v3))) return NO_INST;
    InstId r0 = v4;
    InstId r1 = v2;
    InstId r2 = v1;
    return REWRITE_ROOT(match, OpSelect, r0, r1, r2);
}

/* fmul_flag: FMul(Select(p, 1.0, 0.0), x) => Select(p, x, 0.0) needs nnan ninf nsz */
RULE rule_fmul_flag(Match *match, InstId v1, InstId v5) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    if (!((kind_of(module, v3) == KIND_ONE))) return NO_INST;
    InstId v4 = operand(module, v1, 2);
    if (!((kind_of(module, v4) == KIND_ZERO))) return NO_INST;
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= encode_ordinary(0.0, type_at(module, type_id_of(module, match->root))->width, &k0[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 303, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_INFINITY | MAY_IGNORE_ZERO_SIGN, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v5;
    InstId r2 = make_lanes(match->module, type_id_of(module, match->root), k0);
    return REWRITE_ROOT(match, OpSelect, r0, r1, r2);
}

/* round_twice_Floor: Floor(Floor(x)) => Floor(x) */
RULE rule_round_twice_Floor(Match *match, InstId v1) {
    const Module *module = match->module; (void)module;
    if (!(COMMIT(match, 304, MAY_ASSUME_IEEE, match->root, v1))) return NO_INST;
    return replace_root(match, v1);
}

/* round_twice_Ceil: Ceil(Ceil(x)) => Ceil(x) */
RULE rule_round_twice_Ceil(Match *match, InstId v1) {
    const Module *module = match->module; (void)module;
    if (!(COMMIT(match, 305, MAY_ASSUME_IEEE, match->root, v1))) return NO_INST;
    return replace_root(match, v1);
}

/* round_twice_Trunc: Trunc(Trunc(x)) => Trunc(x) */
RULE rule_round_twice_Trunc(Match *match, InstId v1) {
    const Module *module = match->module; (void)module;
    if (!(COMMIT(match, 306, MAY_ASSUME_IEEE, match->root, v1))) return NO_INST;
    return replace_root(match, v1);
}

/* round_twice_RoundEven: RoundEven(RoundEven(x)) => RoundEven(x) */
RULE rule_round_twice_RoundEven(Match *match, InstId v1) {
    const Module *module = match->module; (void)module;
    if (!(COMMIT(match, 307, MAY_ASSUME_IEEE, match->root, v1))) return NO_INST;
    return replace_root(match, v1);
}

/* of_signed_Floor: Floor(ConvertSToF(x)) => ConvertSToF(x) */
RULE rule_of_signed_Floor(Match *match, InstId v1) {
    const Module *module = match->module; (void)module;
    if (!(COMMIT(match, 308, MAY_ASSUME_IEEE, match->root, v1))) return NO_INST;
    return replace_root(match, v1);
}

/* of_signed_Ceil: Ceil(ConvertSToF(x)) => ConvertSToF(x) */
RULE rule_of_signed_Ceil(Match *match, InstId v1) {
    const Module *module = match->module; (void)module;
    if (!(COMMIT(match, 309, MAY_ASSUME_IEEE, match->root, v1))) return NO_INST;
    return replace_root(match, v1);
}

/* of_signed_Trunc: Trunc(ConvertSToF(x)) => ConvertSToF(x) */
RULE rule_of_signed_Trunc(Match *match, InstId v1) {
    const Module *module = match->module; (void)module;
    if (!(COMMIT(match, 310, MAY_ASSUME_IEEE, match->root, v1))) return NO_INST;
    return replace_root(match, v1);
}

/* of_signed_RoundEven: RoundEven(ConvertSToF(x)) => ConvertSToF(x) */
RULE rule_of_signed_RoundEven(Match *match, InstId v1) {
    const Module *module = match->module; (void)module;
    if (!(COMMIT(match, 311, MAY_ASSUME_IEEE, match->root, v1))) return NO_INST;
    return replace_root(match, v1);
}

/* of_unsigned_Floor: Floor(ConvertUToF(x)) => ConvertUToF(x) */
RULE rule_of_unsigned_Floor(Match *match, InstId v1) {
    const Module *module = match->module; (void)module;
    if (!(COMMIT(match, 312, MAY_ASSUME_IEEE, match->root, v1))) return NO_INST;
    return replace_root(match, v1);
}

/* of_unsigned_Ceil: Ceil(ConvertUToF(x)) => ConvertUToF(x) */
RULE rule_of_unsigned_Ceil(Match *match, InstId v1) {
    const Module *module = match->module; (void)module;
    if (!(COMMIT(match, 313, MAY_ASSUME_IEEE, match->root, v1))) return NO_INST;
    return replace_root(match, v1);
}

/* of_unsigned_Trunc: Trunc(ConvertUToF(x)) => ConvertUToF(x) */
RULE rule_of_unsigned_Trunc(Match *match, InstId v1) {
    const Module *module = match->module; (void)module;
    if (!(COMMIT(match, 314, MAY_ASSUME_IEEE, match->root, v1))) return NO_INST;
    return replace_root(match, v1);
}

/* of_unsigned_RoundEven: RoundEven(ConvertUToF(x)) => ConvertUToF(x) */
RULE rule_of_unsigned_RoundEven(Match *match, InstId v1) {
    const Module *module = match->module; (void)module;
    if (!(COMMIT(match, 315, MAY_ASSUME_IEEE, match->root, v1))) return NO_INST;
    return replace_root(match, v1);
}

/* truncated_ConvertFToS: ConvertFToS(Trunc(x)) => ConvertFToS(x) */
RULE rule_truncated_ConvertFToS(Match *match, InstId v1) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    if (!(COMMIT(match, 316, MAY_ASSUME_IEEE, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    return REWRITE_ROOT(match, OpConvertFToS, r0);
}

/* truncated_ConvertFToU: ConvertFToU(Trunc(x)) => ConvertFToU(x) */
RULE rule_truncated_ConvertFToU(Match *match, InstId v1) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    if (!(COMMIT(match, 317, MAY_ASSUME_IEEE, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    return REWRITE_ROOT(match, OpConvertFToU, r0);
}

/* floored: ConvertFToU(Floor(x)) => ConvertFToU(x) */
RULE rule_floored(Match *match, InstId v1) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    if (!(COMMIT(match, 318, MAY_ASSUME_IEEE, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    return REWRITE_ROOT(match, OpConvertFToU, r0);
}

/* of_neg_IsNan: IsNan(FNegate(x)) => IsNan(x) */
RULE rule_of_neg_IsNan(Match *match, InstId v1) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    if (!(COMMIT(match, 319, MAY_ASSUME_IEEE, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    return REWRITE_ROOT(match, OpIsNan, r0);
}

/* of_neg_IsInf: IsInf(FNegate(x)) => IsInf(x) */
RULE rule_of_neg_IsInf(Match *match, InstId v1) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    if (!(COMMIT(match, 320, MAY_ASSUME_IEEE, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    return REWRITE_ROOT(match, OpIsInf, r0);
}

/* of_abs_IsNan: IsNan(FAbs(x)) => IsNan(x) */
RULE rule_of_abs_IsNan(Match *match, InstId v1) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    if (!(COMMIT(match, 321, MAY_ASSUME_IEEE, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    return REWRITE_ROOT(match, OpIsNan, r0);
}

/* of_abs_IsInf: IsInf(FAbs(x)) => IsInf(x) */
RULE rule_of_abs_IsInf(Match *match, InstId v1) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    if (!(COMMIT(match, 322, MAY_ASSUME_IEEE, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    return REWRITE_ROOT(match, OpIsInf, r0);
}

/* both_negated_FOrdLessThan: FOrdLessThan(FNegate(x), FNegate(y)) => FOrdGreaterThan(x, y) */
RULE rule_both_negated_FOrdLessThan(Match *match, InstId v1, InstId v3) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v4 = operand(module, v3, 0);
    if (!(COMMIT(match, 323, MAY_ASSUME_IEEE, match->root, v1, v3))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v4;
    return REWRITE_ROOT(match, OpFOrdGreaterThan, r0, r1);
}

/* both_negated_FOrdLessThanEqual: FOrdLessThanEqual(FNegate(x), FNegate(y)) => FOrdGreaterThanEqual(x, y) */
RULE rule_both_negated_FOrdLessThanEqual(Match *match, InstId v1, InstId v3) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v4 = operand(module, v3, 0);
    if (!(COMMIT(match, 324, MAY_ASSUME_IEEE, match->root, v1, v3))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v4;
    return REWRITE_ROOT(match, OpFOrdGreaterThanEqual, r0, r1);
}

/* both_negated_FOrdEqual: FOrdEqual(FNegate(x), FNegate(y)) => FOrdEqual(x, y) */
RULE rule_both_negated_FOrdEqual(Match *match, InstId v1, InstId v3) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v4 = operand(module, v3, 0);
    if (!(COMMIT(match, 325, MAY_ASSUME_IEEE, match->root, v1, v3))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v4;
    return REWRITE_ROOT(match, OpFOrdEqual, r0, r1);
}

/* both_negated_FUnordNotEqual: FUnordNotEqual(FNegate(x), FNegate(y)) => FUnordNotEqual(x, y) */
RULE rule_both_negated_FUnordNotEqual(Match *match, InstId v1, InstId v3) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v4 = operand(module, v3, 0);
    if (!(COMMIT(match, 326, MAY_ASSUME_IEEE, match->root, v1, v3))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v4;
    return REWRITE_ROOT(match, OpFUnordNotEqual, r0, r1);
}

/* neg_left_FOrdLessThan: FOrdLessThan(FNegate(x), C) => FOrdGreaterThan(x, -C) */
RULE rule_neg_left_FOrdLessThan(Match *match, InstId v1, InstId v3) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    uint64_t k0[MAX_LANES];
    double C[MAX_LANES];
    if (!(float_lanes(module, v3, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= encode_ordinary((-C[lane]), type_at(module, type_id_of(module, v1))->width, &k0[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 327, MAY_ASSUME_IEEE, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = make_lanes(match->module, type_id_of(module, v1), k0);
    return REWRITE_ROOT(match, OpFOrdGreaterThan, r0, r1);
}

/* neg_left_FOrdLessThanEqual: FOrdLessThanEqual(FNegate(x), C) => FOrdGreaterThanEqual(x, -C) */
RULE rule_neg_left_FOrdLessThanEqual(Match *match, InstId v1, InstId v3) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    uint64_t k0[MAX_LANES];
    double C[MAX_LANES];
    if (!(float_lanes(module, v3, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= encode_ordinary((-C[lane]), type_at(module, type_id_of(module, v1))->width, &k0[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 328, MAY_ASSUME_IEEE, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = make_lanes(match->module, type_id_of(module, v1), k0);
    return REWRITE_ROOT(match, OpFOrdGreaterThanEqual, r0, r1);
}

/* neg_left_FOrdEqual: FOrdEqual(FNegate(x), C) => FOrdEqual(x, -C) */
RULE rule_neg_left_FOrdEqual(Match *match, InstId v1, InstId v3) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    uint64_t k0[MAX_LANES];
    double C[MAX_LANES];
    if (!(float_lanes(module, v3, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= encode_ordinary((-C[lane]), type_at(module, type_id_of(module, v1))->width, &k0[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 329, MAY_ASSUME_IEEE, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = make_lanes(match->module, type_id_of(module, v1), k0);
    return REWRITE_ROOT(match, OpFOrdEqual, r0, r1);
}

/* neg_left_FUnordNotEqual: FUnordNotEqual(FNegate(x), C) => FUnordNotEqual(x, -C) */
RULE rule_neg_left_FUnordNotEqual(Match *match, InstId v1, InstId v3) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    uint64_t k0[MAX_LANES];
    double C[MAX_LANES];
    if (!(float_lanes(module, v3, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= encode_ordinary((-C[lane]), type_at(module, type_id_of(module, v1))->width, &k0[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 330, MAY_ASSUME_IEEE, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = make_lanes(match->module, type_id_of(module, v1), k0);
    return REWRITE_ROOT(match, OpFUnordNotEqual, r0, r1);
}

/* neg_left_FOrdGreaterThan: FOrdGreaterThan(FNegate(x), C) => FOrdLessThan(x, -C) */
RULE rule_neg_left_FOrdGreaterThan(Match *match, InstId v1, InstId v3) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    uint64_t k0[MAX_LANES];
    double C[MAX_LANES];
    if (!(float_lanes(module, v3, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= encode_ordinary((-C[lane]), type_at(module, type_id_of(module, v1))->width, &k0[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 331, MAY_ASSUME_IEEE, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = make_lanes(match->module, type_id_of(module, v1), k0);
    return REWRITE_ROOT(match, OpFOrdLessThan, r0, r1);
}

/* neg_left_FOrdGreaterThanEqual: FOrdGreaterThanEqual(FNegate(x), C) => FOrdLessThanEqual(x, -C) */
RULE rule_neg_left_FOrdGreaterThanEqual(Match *match, InstId v1, InstId v3) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    uint64_t k0[MAX_LANES];
    double C[MAX_LANES];
    if (!(float_lanes(module, v3, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= encode_ordinary((-C[lane]), type_at(module, type_id_of(module, v1))->width, &k0[lane]); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 332, MAY_ASSUME_IEEE, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = make_lanes(match->module, type_id_of(module, v1), k0);
    return REWRITE_ROOT(match, OpFOrdLessThanEqual, r0, r1);
}

/* select_nmin_FOrdLessThan: Select(FOrdLessThan(x, C), x, C) => NMin(x, C) if is_ordinary(C) needs nsz */
RULE rule_select_nmin_FOrdLessThan(Match *match, InstId v1, InstId v4, InstId v5) {
    const Module *module = match->module;
    if (!(type_of(module, match->root)->scalar_kind == TYPE_FLOAT)) return NO_INST;
    uint32_t swap_v1 = opcode_of(module, v1) != OpFOrdLessThan;
    InstId v2 = operand(module, v1, 0 ^ swap_v1);
    InstId v3 = operand(module, v1, 1 ^ swap_v1);
    if (!(kind_of(module, v3) >= KIND_CONSTANT)) return NO_INST;
    if (!(is_same_value(module, v2, v4))) return NO_INST;
    if (!(is_same_value(module, v3, v5))) return NO_INST;
    if (!(type_of(module, v1)->lanes == match->lanes)) return NO_INST;
    if (!(module->is_structured)) return NO_INST;
    double C[MAX_LANES];
    if (!(float_lanes(module, v5, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= isfinite(C[lane]); }
    if (!(holds)) return NO_INST;
    if (!(!must_stay_legacy(module, match->root))) return NO_INST;
    if (!(COMMIT(match, 333, MAY_ASSUME_IEEE | MAY_IGNORE_ZERO_SIGN, match->root, v1))) return NO_INST;
    InstId r0 = v4;
    InstId r1 = v5;
    return REWRITE_ROOT(match, GlslNMin, r0, r1);
}

/* select_nmin_FOrdLessThanEqual: Select(FOrdLessThanEqual(x, C), x, C) => NMin(x, C) if is_ordinary(C) needs nsz */
RULE rule_select_nmin_FOrdLessThanEqual(Match *match, InstId v1, InstId v4, InstId v5) {
    const Module *module = match->module;
    if (!(type_of(module, match->root)->scalar_kind == TYPE_FLOAT)) return NO_INST;
    uint32_t swap_v1 = opcode_of(module, v1) != OpFOrdLessThanEqual;
    InstId v2 = operand(module, v1, 0 ^ swap_v1);
    InstId v3 = operand(module, v1, 1 ^ swap_v1);
    if (!(kind_of(module, v3) >= KIND_CONSTANT)) return NO_INST;
    if (!(is_same_value(module, v2, v4))) return NO_INST;
    if (!(is_same_value(module, v3, v5))) return NO_INST;
    if (!(type_of(module, v1)->lanes == match->lanes)) return NO_INST;
    if (!(module->is_structured)) return NO_INST;
    double C[MAX_LANES];
    if (!(float_lanes(module, v5, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= isfinite(C[lane]); }
    if (!(holds)) return NO_INST;
    if (!(!must_stay_legacy(module, match->root))) return NO_INST;
    if (!(COMMIT(match, 334, MAY_ASSUME_IEEE | MAY_IGNORE_ZERO_SIGN, match->root, v1))) return NO_INST;
    InstId r0 = v4;
    InstId r1 = v5;
    return REWRITE_ROOT(match, GlslNMin, r0, r1);
}

/* select_nmax_FOrdLessThan: Select(FOrdLessThan(C, x), x, C) => NMax(x, C) if is_ordinary(C) needs nsz */
RULE rule_select_nmax_FOrdLessThan(Match *match, InstId v1, InstId v4, InstId v5) {
    const Module *module = match->module;
    if (!(type_of(module, match->root)->scalar_kind == TYPE_FLOAT)) return NO_INST;
    uint32_t swap_v1 = opcode_of(module, v1) != OpFOrdLessThan;
    InstId v2 = operand(module, v1, 0 ^ swap_v1);
    if (!(kind_of(module, v2) >= KIND_CONSTANT)) return NO_INST;
    InstId v3 = operand(module, v1, 1 ^ swap_v1);
    if (!(is_same_value(module, v2, v5))) return NO_INST;
    if (!(is_same_value(module, v3, v4))) return NO_INST;
    if (!(type_of(module, v1)->lanes == match->lanes)) return NO_INST;
    if (!(module->is_structured)) return NO_INST;
    double C[MAX_LANES];
    if (!(float_lanes(module, v5, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= isfinite(C[lane]); }
    if (!(holds)) return NO_INST;
    if (!(!must_stay_legacy(module, match->root))) return NO_INST;
    if (!(COMMIT(match, 335, MAY_ASSUME_IEEE | MAY_IGNORE_ZERO_SIGN, match->root, v1))) return NO_INST;
    InstId r0 = v4;
    InstId r1 = v5;
    return REWRITE_ROOT(match, GlslNMax, r0, r1);
}

/* select_nmax_FOrdLessThanEqual: Select(FOrdLessThanEqual(C, x), x, C) => NMax(x, C) if is_ordinary(C) needs nsz */
RULE rule_select_nmax_FOrdLessThanEqual(Match *match, InstId v1, InstId v4, InstId v5) {
    const Module *module = match->module;
    if (!(type_of(module, match->root)->scalar_kind == TYPE_FLOAT)) return NO_INST;
    uint32_t swap_v1 = opcode_of(module, v1) != OpFOrdLessThanEqual;
    InstId v2 = operand(module, v1, 0 ^ swap_v1);
    if (!(kind_of(module, v2) >= KIND_CONSTANT)) return NO_INST;
    InstId v3 = operand(module, v1, 1 ^ swap_v1);
    if (!(is_same_value(module, v2, v5))) return NO_INST;
    if (!(is_same_value(module, v3, v4))) return NO_INST;
    if (!(type_of(module, v1)->lanes == match->lanes)) return NO_INST;
    if (!(module->is_structured)) return NO_INST;
    double C[MAX_LANES];
    if (!(float_lanes(module, v5, C))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { holds &= isfinite(C[lane]); }
    if (!(holds)) return NO_INST;
    if (!(!must_stay_legacy(module, match->root))) return NO_INST;
    if (!(COMMIT(match, 336, MAY_ASSUME_IEEE | MAY_IGNORE_ZERO_SIGN, match->root, v1))) return NO_INST;
    InstId r0 = v4;
    InstId r1 = v5;
    return REWRITE_ROOT(match, GlslNMax, r0, r1);
}

/* select_fabs_FOrdLessThan: Select(FOrdLessThan(x, 0.0), FNegate(x), x) => FAbs(x) needs nsz */
RULE rule_select_fabs_FOrdLessThan(Match *match, InstId v1, InstId v4, InstId v6) {
    const Module *module = match->module;
    if (!(type_of(module, match->root)->scalar_kind == TYPE_FLOAT)) return NO_INST;
    uint32_t swap_v1 = opcode_of(module, v1) != OpFOrdLessThan;
    InstId v2 = operand(module, v1, 0 ^ swap_v1);
    InstId v3 = operand(module, v1, 1 ^ swap_v1);
    if (!((kind_of(module, v3) == KIND_ZERO))) return NO_INST;
    if (!(is_same_value(module, v2, v6))) return NO_INST;
    InstId v5 = operand(module, v4, 0);
    if (!(is_same_value(module, v5, v6))) return NO_INST;
    if (!(type_of(module, v1)->lanes == match->lanes)) return NO_INST;
    if (!(module->is_structured)) return NO_INST;
    if (!(COMMIT(match, 337, MAY_ASSUME_IEEE | MAY_IGNORE_ZERO_SIGN, match->root, v1, v4))) return NO_INST;
    InstId r0 = v6;
    return REWRITE_ROOT(match, GlslFAbs, r0);
}

/* select_fabs_FOrdLessThanEqual: Select(FOrdLessThanEqual(x, 0.0), FNegate(x), x) => FAbs(x) needs nsz */
RULE rule_select_fabs_FOrdLessThanEqual(Match *match, InstId v1, InstId v4, InstId v6) {
    const Module *module = match->module;
    if (!(type_of(module, match->root)->scalar_kind == TYPE_FLOAT)) return NO_INST;
    uint32_t swap_v1 = opcode_of(module, v1) != OpFOrdLessThanEqual;
    InstId v2 = operand(module, v1, 0 ^ swap_v1);
    InstId v3 = operand(module, v1, 1 ^ swap_v1);
    if (!((kind_of(module, v3) == KIND_ZERO))) return NO_INST;
    if (!(is_same_value(module, v2, v6))) return NO_INST;
    InstId v5 = operand(module, v4, 0);
    if (!(is_same_value(module, v5, v6))) return NO_INST;
    if (!(type_of(module, v1)->lanes == match->lanes)) return NO_INST;
    if (!(module->is_structured)) return NO_INST;
    if (!(COMMIT(match, 338, MAY_ASSUME_IEEE | MAY_IGNORE_ZERO_SIGN, match->root, v1, v4))) return NO_INST;
    InstId r0 = v6;
    return REWRITE_ROOT(match, GlslFAbs, r0);
}

/* fabs_select_FOrdLessThan: Select(FOrdLessThan(0.0, x), x, FNegate(x)) => FAbs(x) needs nsz */
RULE rule_fabs_select_FOrdLessThan(Match *match, InstId v1, InstId v4, InstId v5) {
    const Module *module = match->module;
    if (!(type_of(module, match->root)->scalar_kind == TYPE_FLOAT)) return NO_INST;
    uint32_t swap_v1 = opcode_of(module, v1) != OpFOrdLessThan;
    InstId v2 = operand(module, v1, 0 ^ swap_v1);
    if (!((kind_of(module, v2) == KIND_ZERO))) return NO_INST;
    InstId v3 = operand(module, v1, 1 ^ swap_v1);
    if (!(is_same_value(module, v3, v4))) return NO_INST;
    InstId v6 = operand(module, v5, 0);
    if (!(is_same_value(module, v6, v4))) return NO_INST;
    if (!(type_of(module, v1)->lanes == match->lanes)) return NO_INST;
    if (!(module->is_structured)) return NO_INST;
    if (!(COMMIT(match, 339, MAY_ASSUME_IEEE | MAY_IGNORE_ZERO_SIGN, match->root, v1, v5))) return NO_INST;
    InstId r0 = v4;
    return REWRITE_ROOT(match, GlslFAbs, r0);
}

/* fabs_select_FOrdLessThanEqual: Select(FOrdLessThanEqual(0.0, x), x, FNegate(x)) => FAbs(x) needs nsz */
RULE rule_fabs_select_FOrdLessThanEqual(Match *match, InstId v1, InstId v4, InstId v5) {
    const Module *module = match->module;
    if (!(type_of(module, match->root)->scalar_kind == TYPE_FLOAT)) return NO_INST;
    uint32_t swap_v1 = opcode_of(module, v1) != OpFOrdLessThanEqual;
    InstId v2 = operand(module, v1, 0 ^ swap_v1);
    if (!((kind_of(module, v2) == KIND_ZERO))) return NO_INST;
    InstId v3 = operand(module, v1, 1 ^ swap_v1);
    if (!(is_same_value(module, v3, v4))) return NO_INST;
    InstId v6 = operand(module, v5, 0);
    if (!(is_same_value(module, v6, v4))) return NO_INST;
    if (!(type_of(module, v1)->lanes == match->lanes)) return NO_INST;
    if (!(module->is_structured)) return NO_INST;
    if (!(COMMIT(match, 340, MAY_ASSUME_IEEE | MAY_IGNORE_ZERO_SIGN, match->root, v1, v5))) return NO_INST;
    InstId r0 = v4;
    return REWRITE_ROOT(match, GlslFAbs, r0);
}

/* select_fmin_FOrdLessThan: Select(FOrdLessThan(x, y), x, y) => FMin(x, y) needs nnan nsz reassoc */
RULE rule_select_fmin_FOrdLessThan(Match *match, InstId v1, InstId v4, InstId v5) {
    const Module *module = match->module;
    if (!(type_of(module, match->root)->scalar_kind == TYPE_FLOAT)) return NO_INST;
    uint32_t swap_v1 = opcode_of(module, v1) != OpFOrdLessThan;
    InstId v2 = operand(module, v1, 0 ^ swap_v1);
    InstId v3 = operand(module, v1, 1 ^ swap_v1);
    if (!(is_same_value(module, v2, v4))) return NO_INST;
    if (!(is_same_value(module, v3, v5))) return NO_INST;
    if (!(type_of(module, v1)->lanes == match->lanes)) return NO_INST;
    if (!(module->is_structured)) return NO_INST;
    if (!(COMMIT(match, 341, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_ZERO_SIGN | MAY_REASSOCIATE, match->root, v1))) return NO_INST;
    InstId r0 = v4;
    InstId r1 = v5;
    return REWRITE_ROOT(match, GlslFMin, r0, r1);
}

/* select_fmin_FOrdLessThanEqual: Select(FOrdLessThanEqual(x, y), x, y) => FMin(x, y) needs nnan nsz reassoc */
RULE rule_select_fmin_FOrdLessThanEqual(Match *match, InstId v1, InstId v4, InstId v5) {
    const Module *module = match->module;
    if (!(type_of(module, match->root)->scalar_kind == TYPE_FLOAT)) return NO_INST;
    uint32_t swap_v1 = opcode_of(module, v1) != OpFOrdLessThanEqual;
    InstId v2 = operand(module, v1, 0 ^ swap_v1);
    InstId v3 = operand(module, v1, 1 ^ swap_v1);
    if (!(is_same_value(module, v2, v4))) return NO_INST;
    if (!(is_same_value(module, v3, v5))) return NO_INST;
    if (!(type_of(module, v1)->lanes == match->lanes)) return NO_INST;
    if (!(module->is_structured)) return NO_INST;
    if (!(COMMIT(match, 342, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_ZERO_SIGN | MAY_REASSOCIATE, match->root, v1))) return NO_INST;
    InstId r0 = v4;
    InstId r1 = v5;
    return REWRITE_ROOT(match, GlslFMin, r0, r1);
}

/* select_fmax_FOrdLessThan: Select(FOrdLessThan(x, y), y, x) => FMax(x, y) needs nnan nsz reassoc */
RULE rule_select_fmax_FOrdLessThan(Match *match, InstId v1, InstId v4, InstId v5) {
    const Module *module = match->module;
    if (!(type_of(module, match->root)->scalar_kind == TYPE_FLOAT)) return NO_INST;
    uint32_t swap_v1 = opcode_of(module, v1) != OpFOrdLessThan;
    InstId v2 = operand(module, v1, 0 ^ swap_v1);
    InstId v3 = operand(module, v1, 1 ^ swap_v1);
    if (!(is_same_value(module, v2, v5))) return NO_INST;
    if (!(is_same_value(module, v3, v4))) return NO_INST;
    if (!(type_of(module, v1)->lanes == match->lanes)) return NO_INST;
    if (!(module->is_structured)) return NO_INST;
    if (!(COMMIT(match, 343, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_ZERO_SIGN | MAY_REASSOCIATE, match->root, v1))) return NO_INST;
    InstId r0 = v5;
    InstId r1 = v4;
    return REWRITE_ROOT(match, GlslFMax, r0, r1);
}

/* select_fmax_FOrdLessThanEqual: Select(FOrdLessThanEqual(x, y), y, x) => FMax(x, y) needs nnan nsz reassoc */
RULE rule_select_fmax_FOrdLessThanEqual(Match *match, InstId v1, InstId v4, InstId v5) {
    const Module *module = match->module;
    if (!(type_of(module, match->root)->scalar_kind == TYPE_FLOAT)) return NO_INST;
    uint32_t swap_v1 = opcode_of(module, v1) != OpFOrdLessThanEqual;
    InstId v2 = operand(module, v1, 0 ^ swap_v1);
    InstId v3 = operand(module, v1, 1 ^ swap_v1);
    if (!(is_same_value(module, v2, v5))) return NO_INST;
    if (!(is_same_value(module, v3, v4))) return NO_INST;
    if (!(type_of(module, v1)->lanes == match->lanes)) return NO_INST;
    if (!(module->is_structured)) return NO_INST;
    if (!(COMMIT(match, 344, MAY_ASSUME_IEEE | MAY_IGNORE_NAN | MAY_IGNORE_ZERO_SIGN | MAY_REASSOCIATE, match->root, v1))) return NO_INST;
    InstId r0 = v5;
    InstId r1 = v4;
    return REWRITE_ROOT(match, GlslFMax, r0, r1);
}

/* not_twice: LogicalNot(LogicalNot(p)) => p */
RULE rule_not_twice(Match *match, InstId v1) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    if (!(COMMIT(match, 345, 0, match->root, v1))) return NO_INST;
    return replace_root(match, v2);
}

/* unit_LogicalAnd: LogicalAnd(p, true) => p */
RULE rule_unit_LogicalAnd(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v2; (void)module;
    if (!(COMMIT(match, 346, 0, match->root))) return NO_INST;
    return replace_root(match, v1);
}

/* unit_LogicalOr: LogicalOr(p, false) => p */
RULE rule_unit_LogicalOr(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v2; (void)module;
    if (!(COMMIT(match, 347, 0, match->root))) return NO_INST;
    return replace_root(match, v1);
}

/* absorbing_LogicalAnd: LogicalAnd(p, false) => false */
RULE rule_absorbing_LogicalAnd(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v1; (void)v2;
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(0); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 348, 0, match->root))) return NO_INST;
    return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
}

/* absorbing_LogicalOr: LogicalOr(p, true) => true */
RULE rule_absorbing_LogicalOr(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v1; (void)v2;
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(1); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 349, 0, match->root))) return NO_INST;
    return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
}

/* self_LogicalAnd: LogicalAnd(p, p) => p */
RULE rule_self_LogicalAnd(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)module;
    if (!(v2 == v1)) return NO_INST;
    if (!(COMMIT(match, 350, 0, match->root))) return NO_INST;
    return replace_root(match, v1);
}

/* self_LogicalOr: LogicalOr(p, p) => p */
RULE rule_self_LogicalOr(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)module;
    if (!(v2 == v1)) return NO_INST;
    if (!(COMMIT(match, 351, 0, match->root))) return NO_INST;
    return replace_root(match, v1);
}

/* own_not_LogicalAnd: LogicalAnd(p, LogicalNot(p)) => false */
RULE rule_own_not_LogicalAnd(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    InstId v3 = operand(module, v2, 0);
    if (!(v3 == v1)) return NO_INST;
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(0); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 352, 0, match->root, v2))) return NO_INST;
    return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
}

/* own_not_LogicalOr: LogicalOr(p, LogicalNot(p)) => true */
RULE rule_own_not_LogicalOr(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    InstId v3 = operand(module, v2, 0);
    if (!(v3 == v1)) return NO_INST;
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(1); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 353, 0, match->root, v2))) return NO_INST;
    return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
}

/* again_LogicalAnd: LogicalAnd(LogicalAnd(p, q), q) => LogicalAnd(p, q) */
RULE rule_again_LogicalAnd(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(v3 == v4)) continue;
        if (!(COMMIT(match, 354, 0, match->root, v1))) continue;
        return replace_root(match, v1);
    }
    return NO_INST;
}

/* again_LogicalOr: LogicalOr(LogicalOr(p, q), q) => LogicalOr(p, q) */
RULE rule_again_LogicalOr(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(v3 == v4)) continue;
        if (!(COMMIT(match, 355, 0, match->root, v1))) continue;
        return replace_root(match, v1);
    }
    return NO_INST;
}

/* clash_LogicalAnd: LogicalAnd(LogicalAnd(p, q), LogicalNot(q)) => false */
RULE rule_clash_LogicalAnd(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        InstId v5 = operand(module, v4, 0);
        if (!(v5 == v3)) continue;
        uint64_t k0[MAX_LANES];
        bool holds = true;
        FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(0); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 356, 0, match->root, v1, v4))) continue;
        return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
    }
    return NO_INST;
}

/* clash_LogicalOr: LogicalOr(LogicalOr(p, q), LogicalNot(q)) => true */
RULE rule_clash_LogicalOr(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        InstId v5 = operand(module, v4, 0);
        if (!(v5 == v3)) continue;
        uint64_t k0[MAX_LANES];
        bool holds = true;
        FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(1); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 357, 0, match->root, v1, v4))) continue;
        return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
    }
    return NO_INST;
}

/* absorb_LogicalAnd: LogicalAnd(LogicalOr(p, q), p) => p */
RULE rule_absorb_LogicalAnd(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        if (!(v2 == v4)) continue;
        if (!(COMMIT(match, 358, 0, match->root, v1))) continue;
        return replace_root(match, v4);
    }
    return NO_INST;
}

/* absorb_LogicalOr: LogicalOr(LogicalAnd(p, q), p) => p */
RULE rule_absorb_LogicalOr(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        if (!(v2 == v4)) continue;
        if (!(COMMIT(match, 359, 0, match->root, v1))) continue;
        return replace_root(match, v4);
    }
    return NO_INST;
}

/* absorb_not_LogicalAnd: LogicalAnd(LogicalOr(LogicalNot(p), q), p) => LogicalAnd(p, q) */
RULE rule_absorb_not_LogicalAnd(Match *match, InstId v1, InstId v5) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        if (!((kind_of(module, v2) == OpLogicalNot))) continue;
        InstId v4 = operand(module, v1, 1 ^ swap_v1);
        InstId v3 = operand(module, v2, 0);
        if (!(v3 == v5)) continue;
        if (!(COMMIT(match, 360, 0, match->root, v1, v2))) continue;
        InstId r0 = v5;
        InstId r1 = v4;
        return REWRITE_ROOT(match, OpLogicalAnd, r0, r1);
    }
    return NO_INST;
}

/* absorb_not_LogicalOr: LogicalOr(LogicalAnd(LogicalNot(p), q), p) => LogicalOr(p, q) */
RULE rule_absorb_not_LogicalOr(Match *match, InstId v1, InstId v5) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        if (!((kind_of(module, v2) == OpLogicalNot))) continue;
        InstId v4 = operand(module, v1, 1 ^ swap_v1);
        InstId v3 = operand(module, v2, 0);
        if (!(v3 == v5)) continue;
        if (!(COMMIT(match, 361, 0, match->root, v1, v2))) continue;
        InstId r0 = v5;
        InstId r1 = v4;
        return REWRITE_ROOT(match, OpLogicalOr, r0, r1);
    }
    return NO_INST;
}

/* not_absorbs_LogicalAnd: LogicalAnd(LogicalOr(p, q), LogicalNot(p)) => LogicalAnd(LogicalNot(p), q) */
RULE rule_not_absorbs_LogicalAnd(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        InstId v5 = operand(module, v4, 0);
        if (!(v5 == v2)) continue;
        if (!(COMMIT(match, 362, 0, match->root, v1, v4))) continue;
        InstId r0 = v4;
        InstId r1 = v3;
        return REWRITE_ROOT(match, OpLogicalAnd, r0, r1);
    }
    return NO_INST;
}

/* not_absorbs_LogicalOr: LogicalOr(LogicalAnd(p, q), LogicalNot(p)) => LogicalOr(LogicalNot(p), q) */
RULE rule_not_absorbs_LogicalOr(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        InstId v5 = operand(module, v4, 0);
        if (!(v5 == v2)) continue;
        if (!(COMMIT(match, 363, 0, match->root, v1, v4))) continue;
        InstId r0 = v4;
        InstId r1 = v3;
        return REWRITE_ROOT(match, OpLogicalOr, r0, r1);
    }
    return NO_INST;
}

/* de_morgan_LogicalAnd: LogicalAnd(LogicalNot(p), LogicalNot(q)) => LogicalNot(LogicalOr(p, q)) shrinks */
RULE rule_de_morgan_LogicalAnd(Match *match, InstId v1, InstId v3) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v4 = operand(module, v3, 0);
    if (!((dies_with(module, v1, match->root) ? 1 + 0 : 0) + (dies_with(module, v3, match->root) ? 1 + 0 : 0) >= 2)) return NO_INST;
    if (!(COMMIT(match, 364, 0, match->root, v1, v3))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v4;
    InstId r2 = BUILD_PART(match, OpLogicalOr, type_id_of(module, match->root), r0, r1);
    return REWRITE_ROOT(match, OpLogicalNot, r2);
}

/* de_morgan_LogicalOr: LogicalOr(LogicalNot(p), LogicalNot(q)) => LogicalNot(LogicalAnd(p, q)) shrinks */
RULE rule_de_morgan_LogicalOr(Match *match, InstId v1, InstId v3) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v4 = operand(module, v3, 0);
    if (!((dies_with(module, v1, match->root) ? 1 + 0 : 0) + (dies_with(module, v3, match->root) ? 1 + 0 : 0) >= 2)) return NO_INST;
    if (!(COMMIT(match, 365, 0, match->root, v1, v3))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v4;
    InstId r2 = BUILD_PART(match, OpLogicalAnd, type_id_of(module, match->root), r0, r1);
    return REWRITE_ROOT(match, OpLogicalNot, r2);
}

/* not_of_not_LogicalAnd: LogicalNot(LogicalAnd(LogicalNot(p), q)) => LogicalOr(p, LogicalNot(q)) shrinks */
RULE rule_not_of_not_LogicalAnd(Match *match, InstId v1) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        if (!((kind_of(module, v2) == OpLogicalNot))) continue;
        InstId v4 = operand(module, v1, 1 ^ swap_v1);
        InstId v3 = operand(module, v2, 0);
        if (!((dies_with(module, v1, match->root) ? 1 + (dies_with(module, v2, match->root) ? 1 + 0 : 0) : 0) >= 2)) continue;
        if (!(COMMIT(match, 366, 0, match->root, v1, v2))) continue;
        InstId r0 = v3;
        InstId r1 = v4;
        InstId r2 = BUILD_PART(match, OpLogicalNot, type_id_of(module, match->root), r1);
        return REWRITE_ROOT(match, OpLogicalOr, r0, r2);
    }
    return NO_INST;
}

/* not_of_not_LogicalOr: LogicalNot(LogicalOr(LogicalNot(p), q)) => LogicalAnd(p, LogicalNot(q)) shrinks */
RULE rule_not_of_not_LogicalOr(Match *match, InstId v1) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        if (!((kind_of(module, v2) == OpLogicalNot))) continue;
        InstId v4 = operand(module, v1, 1 ^ swap_v1);
        InstId v3 = operand(module, v2, 0);
        if (!((dies_with(module, v1, match->root) ? 1 + (dies_with(module, v2, match->root) ? 1 + 0 : 0) : 0) >= 2)) continue;
        if (!(COMMIT(match, 367, 0, match->root, v1, v2))) continue;
        InstId r0 = v3;
        InstId r1 = v4;
        InstId r2 = BUILD_PART(match, OpLogicalNot, type_id_of(module, match->root), r1);
        return REWRITE_ROOT(match, OpLogicalAnd, r0, r2);
    }
    return NO_INST;
}

/* factor_LogicalAnd: LogicalAnd(LogicalOr(p, q), LogicalOr(p, r)) => LogicalOr(p, LogicalAnd(q, r)) shrinks */
RULE rule_factor_LogicalAnd(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        for (uint32_t swap_v4 = 0; swap_v4 < 2; swap_v4++) {
            InstId v5 = operand(module, v4, 0 ^ swap_v4);
            InstId v6 = operand(module, v4, 1 ^ swap_v4);
            if (!(v5 == v2)) continue;
            if (!((dies_with(module, v1, match->root) ? 1 + 0 : 0) + (dies_with(module, v4, match->root) ? 1 + 0 : 0) >= 2)) continue;
            if (!(COMMIT(match, 368, 0, match->root, v1, v4))) continue;
            InstId r0 = v2;
            InstId r1 = v3;
            InstId r2 = v6;
            InstId r3 = BUILD_PART(match, OpLogicalAnd, type_id_of(module, match->root), r1, r2);
            return REWRITE_ROOT(match, OpLogicalOr, r0, r3);
        }
    }
    return NO_INST;
}

/* factor_LogicalOr: LogicalOr(LogicalAnd(p, q), LogicalAnd(p, r)) => LogicalAnd(p, LogicalOr(q, r)) shrinks */
RULE rule_factor_LogicalOr(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        for (uint32_t swap_v4 = 0; swap_v4 < 2; swap_v4++) {
            InstId v5 = operand(module, v4, 0 ^ swap_v4);
            InstId v6 = operand(module, v4, 1 ^ swap_v4);
            if (!(v5 == v2)) continue;
            if (!((dies_with(module, v1, match->root) ? 1 + 0 : 0) + (dies_with(module, v4, match->root) ? 1 + 0 : 0) >= 2)) continue;
            if (!(COMMIT(match, 369, 0, match->root, v1, v4))) continue;
            InstId r0 = v2;
            InstId r1 = v3;
            InstId r2 = v6;
            InstId r3 = BUILD_PART(match, OpLogicalOr, type_id_of(module, match->root), r1, r2);
            return REWRITE_ROOT(match, OpLogicalAnd, r0, r3);
        }
    }
    return NO_INST;
}

/* unit_LogicalEqual: LogicalEqual(p, true) => p */
RULE rule_unit_LogicalEqual(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v2; (void)module;
    if (!(COMMIT(match, 370, 0, match->root))) return NO_INST;
    return replace_root(match, v1);
}

/* unit_LogicalNotEqual: LogicalNotEqual(p, false) => p */
RULE rule_unit_LogicalNotEqual(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v2; (void)module;
    if (!(COMMIT(match, 371, 0, match->root))) return NO_INST;
    return replace_root(match, v1);
}

/* flip_LogicalEqual: LogicalEqual(p, false) => LogicalNot(p) */
RULE rule_flip_LogicalEqual(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v2; (void)module;
    if (!(COMMIT(match, 372, 0, match->root))) return NO_INST;
    InstId r0 = v1;
    return REWRITE_ROOT(match, OpLogicalNot, r0);
}

/* flip_LogicalNotEqual: LogicalNotEqual(p, true) => LogicalNot(p) */
RULE rule_flip_LogicalNotEqual(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)v2; (void)module;
    if (!(COMMIT(match, 373, 0, match->root))) return NO_INST;
    InstId r0 = v1;
    return REWRITE_ROOT(match, OpLogicalNot, r0);
}

/* self_LogicalEqual: LogicalEqual(p, p) => true */
RULE rule_self_LogicalEqual(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    if (!(v2 == v1)) return NO_INST;
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(1); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 374, 0, match->root))) return NO_INST;
    return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
}

/* self_LogicalNotEqual: LogicalNotEqual(p, p) => false */
RULE rule_self_LogicalNotEqual(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    if (!(v2 == v1)) return NO_INST;
    uint64_t k0[MAX_LANES];
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(0); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 375, 0, match->root))) return NO_INST;
    return replace_root(match, make_lanes(match->module, type_id_of(module, match->root), k0));
}

/* of_not_LogicalEqual: LogicalEqual(LogicalNot(p), q) => LogicalNotEqual(p, q) */
RULE rule_of_not_LogicalEqual(Match *match, InstId v1, InstId v3) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    if (!(COMMIT(match, 376, 0, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v3;
    return REWRITE_ROOT(match, OpLogicalNotEqual, r0, r1);
}

/* of_not_LogicalNotEqual: LogicalNotEqual(LogicalNot(p), q) => LogicalEqual(p, q) */
RULE rule_of_not_LogicalNotEqual(Match *match, InstId v1, InstId v3) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    if (!(COMMIT(match, 377, 0, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v3;
    return REWRITE_ROOT(match, OpLogicalEqual, r0, r1);
}

/* negated_LogicalEqual: LogicalNot(LogicalEqual(p, q)) => LogicalNotEqual(p, q) */
RULE rule_negated_LogicalEqual(Match *match, InstId v1) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(COMMIT(match, 378, 0, match->root, v1))) continue;
        InstId r0 = v2;
        InstId r1 = v3;
        return REWRITE_ROOT(match, OpLogicalNotEqual, r0, r1);
    }
    return NO_INST;
}

/* negated_LogicalNotEqual: LogicalNot(LogicalNotEqual(p, q)) => LogicalEqual(p, q) */
RULE rule_negated_LogicalNotEqual(Match *match, InstId v1) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(COMMIT(match, 379, 0, match->root, v1))) continue;
        InstId r0 = v2;
        InstId r1 = v3;
        return REWRITE_ROOT(match, OpLogicalEqual, r0, r1);
    }
    return NO_INST;
}

/* cancel_LogicalEqual: LogicalEqual(LogicalEqual(p, q), q) => p */
RULE rule_cancel_LogicalEqual(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(v3 == v4)) continue;
        if (!(COMMIT(match, 380, 0, match->root, v1))) continue;
        return replace_root(match, v2);
    }
    return NO_INST;
}

/* cancel_LogicalNotEqual: LogicalNotEqual(LogicalNotEqual(p, q), q) => p */
RULE rule_cancel_LogicalNotEqual(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(v3 == v4)) continue;
        if (!(COMMIT(match, 381, 0, match->root, v1))) continue;
        return replace_root(match, v2);
    }
    return NO_INST;
}

/* select_not: Select(LogicalNot(p), x, y) => Select(p, y, x) */
RULE rule_select_not(Match *match, InstId v1, InstId v3, InstId v4) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    if (!(type_id_of(module, v4) == type_id_of(module, match->root))) return NO_INST;
    if (!(type_id_of(module, v3) == type_id_of(module, match->root))) return NO_INST;
    if (!(COMMIT(match, 382, 0, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v4;
    InstId r2 = v3;
    return REWRITE_ROOT(match, OpSelect, r0, r1, r2);
}

/* select_untruth: Select(p, false, true) => LogicalNot(p) */
RULE rule_select_untruth(Match *match, InstId v1, InstId v2, InstId v3) {
    const Module *module = match->module; (void)v2; (void)v3;
    if (!(type_of(module, match->root)->scalar_kind == TYPE_BOOL)) return NO_INST;
    if (!(type_of(module, v1)->lanes == match->lanes)) return NO_INST;
    if (!(COMMIT(match, 383, 0, match->root))) return NO_INST;
    InstId r0 = v1;
    return REWRITE_ROOT(match, OpLogicalNot, r0);
}

/* select_or: Select(p, true, q) => LogicalOr(p, q) */
RULE rule_select_or(Match *match, InstId v1, InstId v2, InstId v3) {
    const Module *module = match->module; (void)v2;
    if (!(type_of(module, match->root)->scalar_kind == TYPE_BOOL)) return NO_INST;
    if (!(type_of(module, v1)->lanes == match->lanes)) return NO_INST;
    if (!(COMMIT(match, 384, 0, match->root))) return NO_INST;
    InstId r0 = v1;
    InstId r1 = v3;
    return REWRITE_ROOT(match, OpLogicalOr, r0, r1);
}

/* select_and: Select(p, q, false) => LogicalAnd(p, q) */
RULE rule_select_and(Match *match, InstId v1, InstId v2, InstId v3) {
    const Module *module = match->module; (void)v3;
    if (!(type_of(module, match->root)->scalar_kind == TYPE_BOOL)) return NO_INST;
    if (!(type_of(module, v1)->lanes == match->lanes)) return NO_INST;
    if (!(COMMIT(match, 385, 0, match->root))) return NO_INST;
    InstId r0 = v1;
    InstId r1 = v2;
    return REWRITE_ROOT(match, OpLogicalAnd, r0, r1);
}

/* select_or_self: Select(p, p, q) => LogicalOr(p, q) */
RULE rule_select_or_self(Match *match, InstId v1, InstId v2, InstId v3) {
    const Module *module = match->module;
    if (!(type_of(module, match->root)->scalar_kind == TYPE_BOOL)) return NO_INST;
    if (!(is_same_value(module, v2, v1))) return NO_INST;
    if (!(type_of(module, v1)->lanes == match->lanes)) return NO_INST;
    if (!(COMMIT(match, 386, 0, match->root))) return NO_INST;
    InstId r0 = v1;
    InstId r1 = v3;
    return REWRITE_ROOT(match, OpLogicalOr, r0, r1);
}

/* select_and_self: Select(p, q, p) => LogicalAnd(p, q) */
RULE rule_select_and_self(Match *match, InstId v1, InstId v2, InstId v3) {
    const Module *module = match->module;
    if (!(type_of(module, match->root)->scalar_kind == TYPE_BOOL)) return NO_INST;
    if (!(is_same_value(module, v3, v1))) return NO_INST;
    if (!(type_of(module, v1)->lanes == match->lanes)) return NO_INST;
    if (!(COMMIT(match, 387, 0, match->root))) return NO_INST;
    InstId r0 = v1;
    InstId r1 = v2;
    return REWRITE_ROOT(match, OpLogicalAnd, r0, r1);
}

/* select_xor: Select(p, LogicalNot(q), q) => LogicalNotEqual(p, q) */
RULE rule_select_xor(Match *match, InstId v1, InstId v2, InstId v4) {
    const Module *module = match->module;
    if (!(type_of(module, match->root)->scalar_kind == TYPE_BOOL)) return NO_INST;
    InstId v3 = operand(module, v2, 0);
    if (!(is_same_value(module, v3, v4))) return NO_INST;
    if (!(type_of(module, v1)->lanes == match->lanes)) return NO_INST;
    if (!(COMMIT(match, 388, 0, match->root, v2))) return NO_INST;
    InstId r0 = v1;
    InstId r1 = v4;
    return REWRITE_ROOT(match, OpLogicalNotEqual, r0, r1);
}

/* select_xnor: Select(p, q, LogicalNot(q)) => LogicalEqual(p, q) */
RULE rule_select_xnor(Match *match, InstId v1, InstId v2, InstId v3) {
    const Module *module = match->module;
    if (!(type_of(module, match->root)->scalar_kind == TYPE_BOOL)) return NO_INST;
    InstId v4 = operand(module, v3, 0);
    if (!(is_same_value(module, v4, v2))) return NO_INST;
    if (!(type_of(module, v1)->lanes == match->lanes)) return NO_INST;
    if (!(COMMIT(match, 389, 0, match->root, v3))) return NO_INST;
    InstId r0 = v1;
    InstId r1 = v2;
    return REWRITE_ROOT(match, OpLogicalEqual, r0, r1);
}

/* then_same_test: Select(p, Select(p, x, y), z) => Select(p, x, z) */
RULE rule_then_same_test(Match *match, InstId v1, InstId v2, InstId v6) {
    const Module *module = match->module;
    InstId v3 = operand(module, v2, 0);
    InstId v4 = operand(module, v2, 1);
    if (!(is_same_value(module, v3, v1))) return NO_INST;
    if (!(type_id_of(module, v4) == type_id_of(module, match->root))) return NO_INST;
    if (!(type_id_of(module, v6) == type_id_of(module, match->root))) return NO_INST;
    if (!(COMMIT(match, 390, 0, match->root, v2))) return NO_INST;
    InstId r0 = v1;
    InstId r1 = v4;
    InstId r2 = v6;
    return REWRITE_ROOT(match, OpSelect, r0, r1, r2);
}

/* else_same_test: Select(p, x, Select(p, y, z)) => Select(p, x, z) */
RULE rule_else_same_test(Match *match, InstId v1, InstId v2, InstId v3) {
    const Module *module = match->module;
    InstId v4 = operand(module, v3, 0);
    InstId v6 = operand(module, v3, 2);
    if (!(is_same_value(module, v4, v1))) return NO_INST;
    if (!(type_id_of(module, v2) == type_id_of(module, match->root))) return NO_INST;
    if (!(type_id_of(module, v6) == type_id_of(module, match->root))) return NO_INST;
    if (!(COMMIT(match, 391, 0, match->root, v3))) return NO_INST;
    InstId r0 = v1;
    InstId r1 = v2;
    InstId r2 = v6;
    return REWRITE_ROOT(match, OpSelect, r0, r1, r2);
}

/* then_same_else: Select(p, Select(q, x, y), y) => Select(LogicalAnd(p, q), x, y) */
RULE rule_then_same_else(Match *match, InstId v1, InstId v2, InstId v6) {
    const Module *module = match->module;
    InstId v3 = operand(module, v2, 0);
    InstId v4 = operand(module, v2, 1);
    InstId v5 = operand(module, v2, 2);
    if (!(is_same_value(module, v5, v6))) return NO_INST;
    if (!(type_of(module, v1)->lanes == match->lanes)) return NO_INST;
    if (!(type_of(module, v3)->lanes == match->lanes)) return NO_INST;
    if (!((dies_with(module, v2, match->root) ? 1 + 0 : 0) >= 1)) return NO_INST;
    if (!(type_id_of(module, v4) == type_id_of(module, match->root))) return NO_INST;
    if (!(type_id_of(module, v6) == type_id_of(module, match->root))) return NO_INST;
    if (!(COMMIT(match, 392, 0, match->root, v2))) return NO_INST;
    InstId r0 = v1;
    InstId r1 = v3;
    InstId r2 = BUILD_PART(match, OpLogicalAnd, type_id_of(module, v1), r0, r1);
    InstId r3 = v4;
    InstId r4 = v6;
    return REWRITE_ROOT(match, OpSelect, r2, r3, r4);
}

/* else_same_then: Select(p, x, Select(q, x, y)) => Select(LogicalOr(p, q), x, y) */
RULE rule_else_same_then(Match *match, InstId v1, InstId v2, InstId v3) {
    const Module *module = match->module;
    InstId v4 = operand(module, v3, 0);
    InstId v5 = operand(module, v3, 1);
    InstId v6 = operand(module, v3, 2);
    if (!(is_same_value(module, v5, v2))) return NO_INST;
    if (!(type_of(module, v1)->lanes == match->lanes)) return NO_INST;
    if (!(type_of(module, v4)->lanes == match->lanes)) return NO_INST;
    if (!((dies_with(module, v3, match->root) ? 1 + 0 : 0) >= 1)) return NO_INST;
    if (!(type_id_of(module, v2) == type_id_of(module, match->root))) return NO_INST;
    if (!(type_id_of(module, v6) == type_id_of(module, match->root))) return NO_INST;
    if (!(COMMIT(match, 393, 0, match->root, v3))) return NO_INST;
    InstId r0 = v1;
    InstId r1 = v4;
    InstId r2 = BUILD_PART(match, OpLogicalOr, type_id_of(module, v1), r0, r1);
    InstId r3 = v2;
    InstId r4 = v6;
    return REWRITE_ROOT(match, OpSelect, r2, r3, r4);
}

/* select_equal: Select(IEqual(x, y), x, y) => y */
RULE rule_select_equal(Match *match, InstId v1, InstId v4, InstId v5) {
    const Module *module = match->module;
    if (!(type_of(module, match->root)->scalar_kind == TYPE_INT)) return NO_INST;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(is_same_value(module, v2, v4))) continue;
        if (!(is_same_value(module, v3, v5))) continue;
        if (!(type_of(module, v1)->lanes == match->lanes)) continue;
        if (!(COMMIT(match, 394, 0, match->root, v1))) continue;
        return replace_root(match, v5);
    }
    return NO_INST;
}

/* select_unequal: Select(INotEqual(x, y), x, y) => x */
RULE rule_select_unequal(Match *match, InstId v1, InstId v4, InstId v5) {
    const Module *module = match->module;
    if (!(type_of(module, match->root)->scalar_kind == TYPE_INT)) return NO_INST;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(is_same_value(module, v2, v4))) continue;
        if (!(is_same_value(module, v3, v5))) continue;
        if (!(type_of(module, v1)->lanes == match->lanes)) continue;
        if (!(COMMIT(match, 395, 0, match->root, v1))) continue;
        return replace_root(match, v4);
    }
    return NO_INST;
}

/* both_arms_IAdd: Select(p, IAdd(x, y), IAdd(x, z)) => IAdd(x, Select(p, y, z)) shrinks */
RULE rule_both_arms_IAdd(Match *match, InstId v1, InstId v2, InstId v5) {
    const Module *module = match->module;
    if (!(type_of(module, match->root)->scalar_kind == TYPE_INT)) return NO_INST;
    for (uint32_t swap_v2 = 0; swap_v2 < 2; swap_v2++) {
        InstId v3 = operand(module, v2, 0 ^ swap_v2);
        InstId v4 = operand(module, v2, 1 ^ swap_v2);
        for (uint32_t swap_v5 = 0; swap_v5 < 2; swap_v5++) {
            InstId v6 = operand(module, v5, 0 ^ swap_v5);
            InstId v7 = operand(module, v5, 1 ^ swap_v5);
            if (!(is_same_value(module, v6, v3))) continue;
            if (!((dies_with(module, v2, match->root) ? 1 + 0 : 0) + (dies_with(module, v5, match->root) ? 1 + 0 : 0) >= 2)) continue;
            if (!(type_id_of(module, v4) == type_id_of(module, match->root))) continue;
            if (!(type_id_of(module, v7) == type_id_of(module, match->root))) continue;
            if (!(COMMIT(match, 396, 0, match->root, v2, v5))) continue;
            InstId r0 = v3;
            InstId r1 = v1;
            InstId r2 = v4;
            InstId r3 = v7;
            InstId r4 = BUILD_PART(match, OpSelect, type_id_of(module, match->root), r1, r2, r3);
            return REWRITE_ROOT(match, OpIAdd, r0, r4);
        }
    }
    return NO_INST;
}

/* both_arms_ISub: Select(p, ISub(x, y), ISub(x, z)) => ISub(x, Select(p, y, z)) shrinks */
RULE rule_both_arms_ISub(Match *match, InstId v1, InstId v2, InstId v5) {
    const Module *module = match->module;
    if (!(type_of(module, match->root)->scalar_kind == TYPE_INT)) return NO_INST;
    InstId v3 = operand(module, v2, 0);
    InstId v4 = operand(module, v2, 1);
    InstId v6 = operand(module, v5, 0);
    InstId v7 = operand(module, v5, 1);
    if (!(is_same_value(module, v6, v3))) return NO_INST;
    if (!((dies_with(module, v2, match->root) ? 1 + 0 : 0) + (dies_with(module, v5, match->root) ? 1 + 0 : 0) >= 2)) return NO_INST;
    if (!(type_id_of(module, v4) == type_id_of(module, match->root))) return NO_INST;
    if (!(type_id_of(module, v7) == type_id_of(module, match->root))) return NO_INST;
    if (!(COMMIT(match, 397, 0, match->root, v2, v5))) return NO_INST;
    InstId r0 = v3;
    InstId r1 = v1;
    InstId r2 = v4;
    InstId r3 = v7;
    InstId r4 = BUILD_PART(match, OpSelect, type_id_of(module, match->root), r1, r2, r3);
    return REWRITE_ROOT(match, OpISub, r0, r4);
}

/* both_arms_IMul: Select(p, IMul(x, y), IMul(x, z)) => IMul(x, Select(p, y, z)) shrinks */
RULE rule_both_arms_IMul(Match *match, InstId v1, InstId v2, InstId v5) {
    const Module *module = match->module;
    if (!(type_of(module, match->root)->scalar_kind == TYPE_INT)) return NO_INST;
    for (uint32_t swap_v2 = 0; swap_v2 < 2; swap_v2++) {
        InstId v3 = operand(module, v2, 0 ^ swap_v2);
        InstId v4 = operand(module, v2, 1 ^ swap_v2);
        for (uint32_t swap_v5 = 0; swap_v5 < 2; swap_v5++) {
            InstId v6 = operand(module, v5, 0 ^ swap_v5);
            InstId v7 = operand(module, v5, 1 ^ swap_v5);
            if (!(is_same_value(module, v6, v3))) continue;
            if (!((dies_with(module, v2, match->root) ? 1 + 0 : 0) + (dies_with(module, v5, match->root) ? 1 + 0 : 0) >= 2)) continue;
            if (!(type_id_of(module, v4) == type_id_of(module, match->root))) continue;
            if (!(type_id_of(module, v7) == type_id_of(module, match->root))) continue;
            if (!(COMMIT(match, 398, 0, match->root, v2, v5))) continue;
            InstId r0 = v3;
            InstId r1 = v1;
            InstId r2 = v4;
            InstId r3 = v7;
            InstId r4 = BUILD_PART(match, OpSelect, type_id_of(module, match->root), r1, r2, r3);
            return REWRITE_ROOT(match, OpIMul, r0, r4);
        }
    }
    return NO_INST;
}

/* both_arms_BitwiseAnd: Select(p, BitwiseAnd(x, y), BitwiseAnd(x, z)) => BitwiseAnd(x, Select(p, y, z)) shrinks */
RULE rule_both_arms_BitwiseAnd(Match *match, InstId v1, InstId v2, InstId v5) {
    const Module *module = match->module;
    if (!(type_of(module, match->root)->scalar_kind == TYPE_INT)) return NO_INST;
    for (uint32_t swap_v2 = 0; swap_v2 < 2; swap_v2++) {
        InstId v3 = operand(module, v2, 0 ^ swap_v2);
        InstId v4 = operand(module, v2, 1 ^ swap_v2);
        for (uint32_t swap_v5 = 0; swap_v5 < 2; swap_v5++) {
            InstId v6 = operand(module, v5, 0 ^ swap_v5);
            InstId v7 = operand(module, v5, 1 ^ swap_v5);
            if (!(is_same_value(module, v6, v3))) continue;
            if (!((dies_with(module, v2, match->root) ? 1 + 0 : 0) + (dies_with(module, v5, match->root) ? 1 + 0 : 0) >= 2)) continue;
            if (!(type_id_of(module, v4) == type_id_of(module, match->root))) continue;
            if (!(type_id_of(module, v7) == type_id_of(module, match->root))) continue;
            if (!(COMMIT(match, 399, 0, match->root, v2, v5))) continue;
            InstId r0 = v3;
            InstId r1 = v1;
            InstId r2 = v4;
            InstId r3 = v7;
            InstId r4 = BUILD_PART(match, OpSelect, type_id_of(module, match->root), r1, r2, r3);
            return REWRITE_ROOT(match, OpBitwiseAnd, r0, r4);
        }
    }
    return NO_INST;
}

/* both_arms_BitwiseOr: Select(p, BitwiseOr(x, y), BitwiseOr(x, z)) => BitwiseOr(x, Select(p, y, z)) shrinks */
RULE rule_both_arms_BitwiseOr(Match *match, InstId v1, InstId v2, InstId v5) {
    const Module *module = match->module;
    if (!(type_of(module, match->root)->scalar_kind == TYPE_INT)) return NO_INST;
    for (uint32_t swap_v2 = 0; swap_v2 < 2; swap_v2++) {
        InstId v3 = operand(module, v2, 0 ^ swap_v2);
        InstId v4 = operand(module, v2, 1 ^ swap_v2);
        for (uint32_t swap_v5 = 0; swap_v5 < 2; swap_v5++) {
            InstId v6 = operand(module, v5, 0 ^ swap_v5);
            InstId v7 = operand(module, v5, 1 ^ swap_v5);
            if (!(is_same_value(module, v6, v3))) continue;
            if (!((dies_with(module, v2, match->root) ? 1 + 0 : 0) + (dies_with(module, v5, match->root) ? 1 + 0 : 0) >= 2)) continue;
            if (!(type_id_of(module, v4) == type_id_of(module, match->root))) continue;
            if (!(type_id_of(module, v7) == type_id_of(module, match->root))) continue;
            if (!(COMMIT(match, 400, 0, match->root, v2, v5))) continue;
            InstId r0 = v3;
            InstId r1 = v1;
            InstId r2 = v4;
            InstId r3 = v7;
            InstId r4 = BUILD_PART(match, OpSelect, type_id_of(module, match->root), r1, r2, r3);
            return REWRITE_ROOT(match, OpBitwiseOr, r0, r4);
        }
    }
    return NO_INST;
}

/* both_arms_BitwiseXor: Select(p, BitwiseXor(x, y), BitwiseXor(x, z)) => BitwiseXor(x, Select(p, y, z)) shrinks */
RULE rule_both_arms_BitwiseXor(Match *match, InstId v1, InstId v2, InstId v5) {
    const Module *module = match->module;
    if (!(type_of(module, match->root)->scalar_kind == TYPE_INT)) return NO_INST;
    for (uint32_t swap_v2 = 0; swap_v2 < 2; swap_v2++) {
        InstId v3 = operand(module, v2, 0 ^ swap_v2);
        InstId v4 = operand(module, v2, 1 ^ swap_v2);
        for (uint32_t swap_v5 = 0; swap_v5 < 2; swap_v5++) {
            InstId v6 = operand(module, v5, 0 ^ swap_v5);
            InstId v7 = operand(module, v5, 1 ^ swap_v5);
            if (!(is_same_value(module, v6, v3))) continue;
            if (!((dies_with(module, v2, match->root) ? 1 + 0 : 0) + (dies_with(module, v5, match->root) ? 1 + 0 : 0) >= 2)) continue;
            if (!(type_id_of(module, v4) == type_id_of(module, match->root))) continue;
            if (!(type_id_of(module, v7) == type_id_of(module, match->root))) continue;
            if (!(COMMIT(match, 401, 0, match->root, v2, v5))) continue;
            InstId r0 = v3;
            InstId r1 = v1;
            InstId r2 = v4;
            InstId r3 = v7;
            InstId r4 = BUILD_PART(match, OpSelect, type_id_of(module, match->root), r1, r2, r3);
            return REWRITE_ROOT(match, OpBitwiseXor, r0, r4);
        }
    }
    return NO_INST;
}

/* both_arms_FAdd: Select(p, FAdd(x, y), FAdd(x, z)) => FAdd(x, Select(p, y, z)) shrinks */
RULE rule_both_arms_FAdd(Match *match, InstId v1, InstId v2, InstId v5) {
    const Module *module = match->module;
    if (!(type_of(module, match->root)->scalar_kind == TYPE_FLOAT)) return NO_INST;
    for (uint32_t swap_v2 = 0; swap_v2 < 2; swap_v2++) {
        InstId v3 = operand(module, v2, 0 ^ swap_v2);
        InstId v4 = operand(module, v2, 1 ^ swap_v2);
        for (uint32_t swap_v5 = 0; swap_v5 < 2; swap_v5++) {
            InstId v6 = operand(module, v5, 0 ^ swap_v5);
            InstId v7 = operand(module, v5, 1 ^ swap_v5);
            if (!(is_same_value(module, v6, v3))) continue;
            if (!((dies_with(module, v2, match->root) ? 1 + 0 : 0) + (dies_with(module, v5, match->root) ? 1 + 0 : 0) >= 2)) continue;
            if (!(COMMIT(match, 402, MAY_ASSUME_IEEE, match->root, v2, v5))) continue;
            InstId r0 = v3;
            InstId r1 = v1;
            InstId r2 = v4;
            InstId r3 = v7;
            InstId r4 = BUILD_PART(match, OpSelect, type_id_of(module, match->root), r1, r2, r3);
            return REWRITE_ROOT(match, OpFAdd, r0, r4);
        }
    }
    return NO_INST;
}

/* both_arms_FSub: Select(p, FSub(x, y), FSub(x, z)) => FSub(x, Select(p, y, z)) shrinks */
RULE rule_both_arms_FSub(Match *match, InstId v1, InstId v2, InstId v5) {
    const Module *module = match->module;
    if (!(type_of(module, match->root)->scalar_kind == TYPE_FLOAT)) return NO_INST;
    InstId v3 = operand(module, v2, 0);
    InstId v4 = operand(module, v2, 1);
    InstId v6 = operand(module, v5, 0);
    InstId v7 = operand(module, v5, 1);
    if (!(is_same_value(module, v6, v3))) return NO_INST;
    if (!((dies_with(module, v2, match->root) ? 1 + 0 : 0) + (dies_with(module, v5, match->root) ? 1 + 0 : 0) >= 2)) return NO_INST;
    if (!(COMMIT(match, 403, MAY_ASSUME_IEEE, match->root, v2, v5))) return NO_INST;
    InstId r0 = v3;
    InstId r1 = v1;
    InstId r2 = v4;
    InstId r3 = v7;
    InstId r4 = BUILD_PART(match, OpSelect, type_id_of(module, match->root), r1, r2, r3);
    return REWRITE_ROOT(match, OpFSub, r0, r4);
}

/* both_arms_FMul: Select(p, FMul(x, y), FMul(x, z)) => FMul(x, Select(p, y, z)) shrinks */
RULE rule_both_arms_FMul(Match *match, InstId v1, InstId v2, InstId v5) {
    const Module *module = match->module;
    if (!(type_of(module, match->root)->scalar_kind == TYPE_FLOAT)) return NO_INST;
    for (uint32_t swap_v2 = 0; swap_v2 < 2; swap_v2++) {
        InstId v3 = operand(module, v2, 0 ^ swap_v2);
        InstId v4 = operand(module, v2, 1 ^ swap_v2);
        for (uint32_t swap_v5 = 0; swap_v5 < 2; swap_v5++) {
            InstId v6 = operand(module, v5, 0 ^ swap_v5);
            InstId v7 = operand(module, v5, 1 ^ swap_v5);
            if (!(is_same_value(module, v6, v3))) continue;
            if (!((dies_with(module, v2, match->root) ? 1 + 0 : 0) + (dies_with(module, v5, match->root) ? 1 + 0 : 0) >= 2)) continue;
            if (!(COMMIT(match, 404, MAY_ASSUME_IEEE, match->root, v2, v5))) continue;
            InstId r0 = v3;
            InstId r1 = v1;
            InstId r2 = v4;
            InstId r3 = v7;
            InstId r4 = BUILD_PART(match, OpSelect, type_id_of(module, match->root), r1, r2, r3);
            return REWRITE_ROOT(match, OpFMul, r0, r4);
        }
    }
    return NO_INST;
}

/* of_flags_BitwiseAnd: BitwiseAnd(Select(p, 1, 0), Select(q, 1, 0)) => Select(LogicalAnd(p, q), 1, 0) */
RULE rule_of_flags_BitwiseAnd(Match *match, InstId v1, InstId v5) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    if (!((kind_of(module, v3) == KIND_ONE))) return NO_INST;
    InstId v4 = operand(module, v1, 2);
    if (!((kind_of(module, v4) == KIND_ZERO))) return NO_INST;
    InstId v6 = operand(module, v5, 0);
    InstId v7 = operand(module, v5, 1);
    if (!((kind_of(module, v7) == KIND_ONE))) return NO_INST;
    InstId v8 = operand(module, v5, 2);
    if (!((kind_of(module, v8) == KIND_ZERO))) return NO_INST;
    if (!(type_of(module, v2)->lanes == match->lanes)) return NO_INST;
    if (!(type_of(module, v6)->lanes == match->lanes)) return NO_INST;
    uint64_t k0[MAX_LANES];
    uint64_t k1[MAX_LANES];
    if (!((dies_with(module, v1, match->root) ? 1 + 0 : 0) + (dies_with(module, v5, match->root) ? 1 + 0 : 0) >= 1)) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(1); k1[lane] = UINT64_C(0); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 405, 0, match->root, v1, v5))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v6;
    InstId r2 = BUILD_PART(match, OpLogicalAnd, type_id_of(module, v2), r0, r1);
    InstId r3 = make_lanes(match->module, type_id_of(module, match->root), k0);
    InstId r4 = make_lanes(match->module, type_id_of(module, match->root), k1);
    return REWRITE_ROOT(match, OpSelect, r2, r3, r4);
}

/* of_flags_IMul: IMul(Select(p, 1, 0), Select(q, 1, 0)) => Select(LogicalAnd(p, q), 1, 0) */
RULE rule_of_flags_IMul(Match *match, InstId v1, InstId v5) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    if (!((kind_of(module, v3) == KIND_ONE))) return NO_INST;
    InstId v4 = operand(module, v1, 2);
    if (!((kind_of(module, v4) == KIND_ZERO))) return NO_INST;
    InstId v6 = operand(module, v5, 0);
    InstId v7 = operand(module, v5, 1);
    if (!((kind_of(module, v7) == KIND_ONE))) return NO_INST;
    InstId v8 = operand(module, v5, 2);
    if (!((kind_of(module, v8) == KIND_ZERO))) return NO_INST;
    if (!(type_of(module, v2)->lanes == match->lanes)) return NO_INST;
    if (!(type_of(module, v6)->lanes == match->lanes)) return NO_INST;
    uint64_t k0[MAX_LANES];
    uint64_t k1[MAX_LANES];
    if (!((dies_with(module, v1, match->root) ? 1 + 0 : 0) + (dies_with(module, v5, match->root) ? 1 + 0 : 0) >= 1)) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(1); k1[lane] = UINT64_C(0); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 406, 0, match->root, v1, v5))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v6;
    InstId r2 = BUILD_PART(match, OpLogicalAnd, type_id_of(module, v2), r0, r1);
    InstId r3 = make_lanes(match->module, type_id_of(module, match->root), k0);
    InstId r4 = make_lanes(match->module, type_id_of(module, match->root), k1);
    return REWRITE_ROOT(match, OpSelect, r2, r3, r4);
}

/* of_flags_BitwiseOr: BitwiseOr(Select(p, 1, 0), Select(q, 1, 0)) => Select(LogicalOr(p, q), 1, 0) */
RULE rule_of_flags_BitwiseOr(Match *match, InstId v1, InstId v5) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    if (!((kind_of(module, v3) == KIND_ONE))) return NO_INST;
    InstId v4 = operand(module, v1, 2);
    if (!((kind_of(module, v4) == KIND_ZERO))) return NO_INST;
    InstId v6 = operand(module, v5, 0);
    InstId v7 = operand(module, v5, 1);
    if (!((kind_of(module, v7) == KIND_ONE))) return NO_INST;
    InstId v8 = operand(module, v5, 2);
    if (!((kind_of(module, v8) == KIND_ZERO))) return NO_INST;
    if (!(type_of(module, v2)->lanes == match->lanes)) return NO_INST;
    if (!(type_of(module, v6)->lanes == match->lanes)) return NO_INST;
    uint64_t k0[MAX_LANES];
    uint64_t k1[MAX_LANES];
    if (!((dies_with(module, v1, match->root) ? 1 + 0 : 0) + (dies_with(module, v5, match->root) ? 1 + 0 : 0) >= 1)) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(1); k1[lane] = UINT64_C(0); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 407, 0, match->root, v1, v5))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v6;
    InstId r2 = BUILD_PART(match, OpLogicalOr, type_id_of(module, v2), r0, r1);
    InstId r3 = make_lanes(match->module, type_id_of(module, match->root), k0);
    InstId r4 = make_lanes(match->module, type_id_of(module, match->root), k1);
    return REWRITE_ROOT(match, OpSelect, r2, r3, r4);
}

/* of_flags_BitwiseXor: BitwiseXor(Select(p, 1, 0), Select(q, 1, 0)) => Select(LogicalNotEqual(p, q), 1, 0) */
RULE rule_of_flags_BitwiseXor(Match *match, InstId v1, InstId v5) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    if (!((kind_of(module, v3) == KIND_ONE))) return NO_INST;
    InstId v4 = operand(module, v1, 2);
    if (!((kind_of(module, v4) == KIND_ZERO))) return NO_INST;
    InstId v6 = operand(module, v5, 0);
    InstId v7 = operand(module, v5, 1);
    if (!((kind_of(module, v7) == KIND_ONE))) return NO_INST;
    InstId v8 = operand(module, v5, 2);
    if (!((kind_of(module, v8) == KIND_ZERO))) return NO_INST;
    if (!(type_of(module, v2)->lanes == match->lanes)) return NO_INST;
    if (!(type_of(module, v6)->lanes == match->lanes)) return NO_INST;
    uint64_t k0[MAX_LANES];
    uint64_t k1[MAX_LANES];
    if (!((dies_with(module, v1, match->root) ? 1 + 0 : 0) + (dies_with(module, v5, match->root) ? 1 + 0 : 0) >= 1)) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(1); k1[lane] = UINT64_C(0); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 408, 0, match->root, v1, v5))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v6;
    InstId r2 = BUILD_PART(match, OpLogicalNotEqual, type_id_of(module, v2), r0, r1);
    InstId r3 = make_lanes(match->module, type_id_of(module, match->root), k0);
    InstId r4 = make_lanes(match->module, type_id_of(module, match->root), k1);
    return REWRITE_ROOT(match, OpSelect, r2, r3, r4);
}

/* flags_equal: IEqual(Select(p, 1, 0), Select(q, 1, 0)) => LogicalEqual(p, q) */
RULE rule_flags_equal(Match *match, InstId v1, InstId v5) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    if (!((kind_of(module, v3) == KIND_ONE))) return NO_INST;
    InstId v4 = operand(module, v1, 2);
    if (!((kind_of(module, v4) == KIND_ZERO))) return NO_INST;
    InstId v6 = operand(module, v5, 0);
    InstId v7 = operand(module, v5, 1);
    if (!((kind_of(module, v7) == KIND_ONE))) return NO_INST;
    InstId v8 = operand(module, v5, 2);
    if (!((kind_of(module, v8) == KIND_ZERO))) return NO_INST;
    if (!(type_of(module, v2)->lanes == match->lanes)) return NO_INST;
    if (!(type_of(module, v6)->lanes == match->lanes)) return NO_INST;
    if (!(COMMIT(match, 409, 0, match->root, v1, v5))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v6;
    return REWRITE_ROOT(match, OpLogicalEqual, r0, r1);
}

/* flags_unequal: INotEqual(Select(p, 1, 0), Select(q, 1, 0)) => LogicalNotEqual(p, q) */
RULE rule_flags_unequal(Match *match, InstId v1, InstId v5) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    if (!((kind_of(module, v3) == KIND_ONE))) return NO_INST;
    InstId v4 = operand(module, v1, 2);
    if (!((kind_of(module, v4) == KIND_ZERO))) return NO_INST;
    InstId v6 = operand(module, v5, 0);
    InstId v7 = operand(module, v5, 1);
    if (!((kind_of(module, v7) == KIND_ONE))) return NO_INST;
    InstId v8 = operand(module, v5, 2);
    if (!((kind_of(module, v8) == KIND_ZERO))) return NO_INST;
    if (!(type_of(module, v2)->lanes == match->lanes)) return NO_INST;
    if (!(type_of(module, v6)->lanes == match->lanes)) return NO_INST;
    if (!(COMMIT(match, 410, 0, match->root, v1, v5))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v6;
    return REWRITE_ROOT(match, OpLogicalNotEqual, r0, r1);
}

/* times_flag: IMul(Select(p, 1, 0), x) => Select(p, x, 0) */
RULE rule_times_flag(Match *match, InstId v1, InstId v5) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    if (!((kind_of(module, v3) == KIND_ONE))) return NO_INST;
    InstId v4 = operand(module, v1, 2);
    if (!((kind_of(module, v4) == KIND_ZERO))) return NO_INST;
    uint64_t k0[MAX_LANES];
    if (!(type_id_of(module, v5) == type_id_of(module, match->root))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(0); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 411, 0, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v5;
    InstId r2 = make_lanes(match->module, type_id_of(module, match->root), k0);
    return REWRITE_ROOT(match, OpSelect, r0, r1, r2);
}

/* and_flag: BitwiseAnd(Select(p, -1, 0), x) => Select(p, x, 0) */
RULE rule_and_flag(Match *match, InstId v1, InstId v5) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    InstId v3 = operand(module, v1, 1);
    if (!((kind_of(module, v3) == KIND_MINUS_ONE))) return NO_INST;
    InstId v4 = operand(module, v1, 2);
    if (!((kind_of(module, v4) == KIND_ZERO))) return NO_INST;
    uint64_t k0[MAX_LANES];
    if (!(type_id_of(module, v5) == type_id_of(module, match->root))) return NO_INST;
    bool holds = true;
    FOR_EACH_LANE(lane, match) { k0[lane] = UINT64_C(0); }
    if (!(holds)) return NO_INST;
    if (!(COMMIT(match, 412, 0, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    InstId r1 = v5;
    InstId r2 = make_lanes(match->module, type_id_of(module, match->root), k0);
    return REWRITE_ROOT(match, OpSelect, r0, r1, r2);
}

/* bit_as_flag: Select(INotEqual(BitwiseAnd(x, C), 0), C, 0) => BitwiseAnd(x, C) if is_power_of_two(C) */
RULE rule_bit_as_flag(Match *match, InstId v1, InstId v6, InstId v7) {
    const Module *module = match->module; (void)v7;
    if (!(type_of(module, match->root)->scalar_kind == TYPE_INT)) return NO_INST;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        if (!((kind_of(module, v2) == OpBitwiseAnd))) continue;
        InstId v5 = operand(module, v1, 1 ^ swap_v1);
        if (!((kind_of(module, v5) == KIND_ZERO))) continue;
        for (uint32_t swap_v2 = 0; swap_v2 < 2; swap_v2++) {
            InstId v4 = operand(module, v2, 1 ^ swap_v2);
            if (!(kind_of(module, v4) >= KIND_CONSTANT)) continue;
            if (!(is_same_value(module, v4, v6))) continue;
            if (!(type_of(module, v1)->lanes == match->lanes)) continue;
            uint64_t C[MAX_LANES];
            if (!(constant_lanes(module, v6, C))) continue;
            bool holds = true;
            FOR_EACH_LANE(lane, match) { holds &= is_power_of_two(C[lane]); }
            if (!(holds)) continue;
            if (!(COMMIT(match, 413, 0, match->root, v1, v2))) continue;
            return replace_root(match, v2);
        }
    }
    return NO_INST;
}

/* select_min_ULessThan: Select(ULessThan(x, y), x, y) => UMin(x, y) */
RULE rule_select_min_ULessThan(Match *match, InstId v1, InstId v4, InstId v5) {
    const Module *module = match->module;
    if (!(type_of(module, match->root)->scalar_kind == TYPE_INT)) return NO_INST;
    uint32_t swap_v1 = opcode_of(module, v1) != OpULessThan;
    InstId v2 = operand(module, v1, 0 ^ swap_v1);
    InstId v3 = operand(module, v1, 1 ^ swap_v1);
    if (!(is_same_value(module, v2, v4))) return NO_INST;
    if (!(is_same_value(module, v3, v5))) return NO_INST;
    if (!(type_of(module, v1)->lanes == match->lanes)) return NO_INST;
    if (!(module->is_structured)) return NO_INST;
    if (!(COMMIT(match, 414, 0, match->root, v1))) return NO_INST;
    InstId r0 = v4;
    InstId r1 = v5;
    return REWRITE_ROOT(match, GlslUMin, r0, r1);
}

/* select_min_ULessThanEqual: Select(ULessThanEqual(x, y), x, y) => UMin(x, y) */
RULE rule_select_min_ULessThanEqual(Match *match, InstId v1, InstId v4, InstId v5) {
    const Module *module = match->module;
    if (!(type_of(module, match->root)->scalar_kind == TYPE_INT)) return NO_INST;
    uint32_t swap_v1 = opcode_of(module, v1) != OpULessThanEqual;
    InstId v2 = operand(module, v1, 0 ^ swap_v1);
    InstId v3 = operand(module, v1, 1 ^ swap_v1);
    if (!(is_same_value(module, v2, v4))) return NO_INST;
    if (!(is_same_value(module, v3, v5))) return NO_INST;
    if (!(type_of(module, v1)->lanes == match->lanes)) return NO_INST;
    if (!(module->is_structured)) return NO_INST;
    if (!(COMMIT(match, 415, 0, match->root, v1))) return NO_INST;
    InstId r0 = v4;
    InstId r1 = v5;
    return REWRITE_ROOT(match, GlslUMin, r0, r1);
}

/* select_min_SLessThan: Select(SLessThan(x, y), x, y) => SMin(x, y) */
RULE rule_select_min_SLessThan(Match *match, InstId v1, InstId v4, InstId v5) {
    const Module *module = match->module;
    if (!(type_of(module, match->root)->scalar_kind == TYPE_INT)) return NO_INST;
    uint32_t swap_v1 = opcode_of(module, v1) != OpSLessThan;
    InstId v2 = operand(module, v1, 0 ^ swap_v1);
    InstId v3 = operand(module, v1, 1 ^ swap_v1);
    if (!(is_same_value(module, v2, v4))) return NO_INST;
    if (!(is_same_value(module, v3, v5))) return NO_INST;
    if (!(type_of(module, v1)->lanes == match->lanes)) return NO_INST;
    if (!(module->is_structured)) return NO_INST;
    if (!(!must_stay_legacy(module, match->root))) return NO_INST;
    if (!(COMMIT(match, 416, 0, match->root, v1))) return NO_INST;
    InstId r0 = v4;
    InstId r1 = v5;
    return REWRITE_ROOT(match, GlslSMin, r0, r1);
}

/* select_min_SLessThanEqual: Select(SLessThanEqual(x, y), x, y) => SMin(x, y) */
RULE rule_select_min_SLessThanEqual(Match *match, InstId v1, InstId v4, InstId v5) {
    const Module *module = match->module;
    if (!(type_of(module, match->root)->scalar_kind == TYPE_INT)) return NO_INST;
    uint32_t swap_v1 = opcode_of(module, v1) != OpSLessThanEqual;
    InstId v2 = operand(module, v1, 0 ^ swap_v1);
    InstId v3 = operand(module, v1, 1 ^ swap_v1);
    if (!(is_same_value(module, v2, v4))) return NO_INST;
    if (!(is_same_value(module, v3, v5))) return NO_INST;
    if (!(type_of(module, v1)->lanes == match->lanes)) return NO_INST;
    if (!(module->is_structured)) return NO_INST;
    if (!(!must_stay_legacy(module, match->root))) return NO_INST;
    if (!(COMMIT(match, 417, 0, match->root, v1))) return NO_INST;
    InstId r0 = v4;
    InstId r1 = v5;
    return REWRITE_ROOT(match, GlslSMin, r0, r1);
}

/* select_max_ULessThan: Select(ULessThan(x, y), y, x) => UMax(x, y) */
RULE rule_select_max_ULessThan(Match *match, InstId v1, InstId v4, InstId v5) {
    const Module *module = match->module;
    if (!(type_of(module, match->root)->scalar_kind == TYPE_INT)) return NO_INST;
    uint32_t swap_v1 = opcode_of(module, v1) != OpULessThan;
    InstId v2 = operand(module, v1, 0 ^ swap_v1);
    InstId v3 = operand(module, v1, 1 ^ swap_v1);
    if (!(is_same_value(module, v2, v5))) return NO_INST;
    if (!(is_same_value(module, v3, v4))) return NO_INST;
    if (!(type_of(module, v1)->lanes == match->lanes)) return NO_INST;
    if (!(module->is_structured)) return NO_INST;
    if (!(COMMIT(match, 418, 0, match->root, v1))) return NO_INST;
    InstId r0 = v5;
    InstId r1 = v4;
    return REWRITE_ROOT(match, GlslUMax, r0, r1);
}

/* select_max_ULessThanEqual: Select(ULessThanEqual(x, y), y, x) => UMax(x, y) */
RULE rule_select_max_ULessThanEqual(Match *match, InstId v1, InstId v4, InstId v5) {
    const Module *module = match->module;
    if (!(type_of(module, match->root)->scalar_kind == TYPE_INT)) return NO_INST;
    uint32_t swap_v1 = opcode_of(module, v1) != OpULessThanEqual;
    InstId v2 = operand(module, v1, 0 ^ swap_v1);
    InstId v3 = operand(module, v1, 1 ^ swap_v1);
    if (!(is_same_value(module, v2, v5))) return NO_INST;
    if (!(is_same_value(module, v3, v4))) return NO_INST;
    if (!(type_of(module, v1)->lanes == match->lanes)) return NO_INST;
    if (!(module->is_structured)) return NO_INST;
    if (!(COMMIT(match, 419, 0, match->root, v1))) return NO_INST;
    InstId r0 = v5;
    InstId r1 = v4;
    return REWRITE_ROOT(match, GlslUMax, r0, r1);
}

/* select_max_SLessThan: Select(SLessThan(x, y), y, x) => SMax(x, y) */
RULE rule_select_max_SLessThan(Match *match, InstId v1, InstId v4, InstId v5) {
    const Module *module = match->module;
    if (!(type_of(module, match->root)->scalar_kind == TYPE_INT)) return NO_INST;
    uint32_t swap_v1 = opcode_of(module, v1) != OpSLessThan;
    InstId v2 = operand(module, v1, 0 ^ swap_v1);
    InstId v3 = operand(module, v1, 1 ^ swap_v1);
    if (!(is_same_value(module, v2, v5))) return NO_INST;
    if (!(is_same_value(module, v3, v4))) return NO_INST;
    if (!(type_of(module, v1)->lanes == match->lanes)) return NO_INST;
    if (!(module->is_structured)) return NO_INST;
    if (!(!must_stay_legacy(module, match->root))) return NO_INST;
    if (!(COMMIT(match, 420, 0, match->root, v1))) return NO_INST;
    InstId r0 = v5;
    InstId r1 = v4;
    return REWRITE_ROOT(match, GlslSMax, r0, r1);
}

/* select_max_SLessThanEqual: Select(SLessThanEqual(x, y), y, x) => SMax(x, y) */
RULE rule_select_max_SLessThanEqual(Match *match, InstId v1, InstId v4, InstId v5) {
    const Module *module = match->module;
    if (!(type_of(module, match->root)->scalar_kind == TYPE_INT)) return NO_INST;
    uint32_t swap_v1 = opcode_of(module, v1) != OpSLessThanEqual;
    InstId v2 = operand(module, v1, 0 ^ swap_v1);
    InstId v3 = operand(module, v1, 1 ^ swap_v1);
    if (!(is_same_value(module, v2, v5))) return NO_INST;
    if (!(is_same_value(module, v3, v4))) return NO_INST;
    if (!(type_of(module, v1)->lanes == match->lanes)) return NO_INST;
    if (!(module->is_structured)) return NO_INST;
    if (!(!must_stay_legacy(module, match->root))) return NO_INST;
    if (!(COMMIT(match, 421, 0, match->root, v1))) return NO_INST;
    InstId r0 = v5;
    InstId r1 = v4;
    return REWRITE_ROOT(match, GlslSMax, r0, r1);
}

/* select_abs_SLessThan: Select(SLessThan(x, 0), SNegate(x), x) => SAbs(x) */
RULE rule_select_abs_SLessThan(Match *match, InstId v1, InstId v4, InstId v6) {
    const Module *module = match->module;
    if (!(type_of(module, match->root)->scalar_kind == TYPE_INT)) return NO_INST;
    uint32_t swap_v1 = opcode_of(module, v1) != OpSLessThan;
    InstId v2 = operand(module, v1, 0 ^ swap_v1);
    InstId v3 = operand(module, v1, 1 ^ swap_v1);
    if (!((kind_of(module, v3) == KIND_ZERO))) return NO_INST;
    if (!(is_same_value(module, v2, v6))) return NO_INST;
    InstId v5 = operand(module, v4, 0);
    if (!(is_same_value(module, v5, v6))) return NO_INST;
    if (!(type_of(module, v1)->lanes == match->lanes)) return NO_INST;
    if (!(module->is_structured)) return NO_INST;
    if (!(!must_stay_legacy(module, match->root))) return NO_INST;
    if (!(COMMIT(match, 422, 0, match->root, v1, v4))) return NO_INST;
    InstId r0 = v6;
    return REWRITE_ROOT(match, GlslSAbs, r0);
}

/* select_abs_SLessThanEqual: Select(SLessThanEqual(x, 0), SNegate(x), x) => SAbs(x) */
RULE rule_select_abs_SLessThanEqual(Match *match, InstId v1, InstId v4, InstId v6) {
    const Module *module = match->module;
    if (!(type_of(module, match->root)->scalar_kind == TYPE_INT)) return NO_INST;
    uint32_t swap_v1 = opcode_of(module, v1) != OpSLessThanEqual;
    InstId v2 = operand(module, v1, 0 ^ swap_v1);
    InstId v3 = operand(module, v1, 1 ^ swap_v1);
    if (!((kind_of(module, v3) == KIND_ZERO))) return NO_INST;
    if (!(is_same_value(module, v2, v6))) return NO_INST;
    InstId v5 = operand(module, v4, 0);
    if (!(is_same_value(module, v5, v6))) return NO_INST;
    if (!(type_of(module, v1)->lanes == match->lanes)) return NO_INST;
    if (!(module->is_structured)) return NO_INST;
    if (!(!must_stay_legacy(module, match->root))) return NO_INST;
    if (!(COMMIT(match, 423, 0, match->root, v1, v4))) return NO_INST;
    InstId r0 = v6;
    return REWRITE_ROOT(match, GlslSAbs, r0);
}

/* abs_select_SLessThan: Select(SLessThan(0, x), x, SNegate(x)) => SAbs(x) */
RULE rule_abs_select_SLessThan(Match *match, InstId v1, InstId v4, InstId v5) {
    const Module *module = match->module;
    if (!(type_of(module, match->root)->scalar_kind == TYPE_INT)) return NO_INST;
    uint32_t swap_v1 = opcode_of(module, v1) != OpSLessThan;
    InstId v2 = operand(module, v1, 0 ^ swap_v1);
    if (!((kind_of(module, v2) == KIND_ZERO))) return NO_INST;
    InstId v3 = operand(module, v1, 1 ^ swap_v1);
    if (!(is_same_value(module, v3, v4))) return NO_INST;
    InstId v6 = operand(module, v5, 0);
    if (!(is_same_value(module, v6, v4))) return NO_INST;
    if (!(type_of(module, v1)->lanes == match->lanes)) return NO_INST;
    if (!(module->is_structured)) return NO_INST;
    if (!(!must_stay_legacy(module, match->root))) return NO_INST;
    if (!(COMMIT(match, 424, 0, match->root, v1, v5))) return NO_INST;
    InstId r0 = v4;
    return REWRITE_ROOT(match, GlslSAbs, r0);
}

/* abs_select_SLessThanEqual: Select(SLessThanEqual(0, x), x, SNegate(x)) => SAbs(x) */
RULE rule_abs_select_SLessThanEqual(Match *match, InstId v1, InstId v4, InstId v5) {
    const Module *module = match->module;
    if (!(type_of(module, match->root)->scalar_kind == TYPE_INT)) return NO_INST;
    uint32_t swap_v1 = opcode_of(module, v1) != OpSLessThanEqual;
    InstId v2 = operand(module, v1, 0 ^ swap_v1);
    if (!((kind_of(module, v2) == KIND_ZERO))) return NO_INST;
    InstId v3 = operand(module, v1, 1 ^ swap_v1);
    if (!(is_same_value(module, v3, v4))) return NO_INST;
    InstId v6 = operand(module, v5, 0);
    if (!(is_same_value(module, v6, v4))) return NO_INST;
    if (!(type_of(module, v1)->lanes == match->lanes)) return NO_INST;
    if (!(module->is_structured)) return NO_INST;
    if (!(!must_stay_legacy(module, match->root))) return NO_INST;
    if (!(COMMIT(match, 425, 0, match->root, v1, v5))) return NO_INST;
    InstId r0 = v4;
    return REWRITE_ROOT(match, GlslSAbs, r0);
}

/* abs_of_sub_SLessThan: Select(SLessThan(ISub(x, y), 0), ISub(y, x), ISub(x, y)) => SAbs(ISub(x, y)) */
RULE rule_abs_of_sub_SLessThan(Match *match, InstId v1, InstId v6, InstId v9) {
    const Module *module = match->module;
    if (!(type_of(module, match->root)->scalar_kind == TYPE_INT)) return NO_INST;
    uint32_t swap_v1 = opcode_of(module, v1) != OpSLessThan;
    InstId v2 = operand(module, v1, 0 ^ swap_v1);
    if (!((kind_of(module, v2) == OpISub))) return NO_INST;
    InstId v5 = operand(module, v1, 1 ^ swap_v1);
    if (!((kind_of(module, v5) == KIND_ZERO))) return NO_INST;
    InstId v3 = operand(module, v2, 0);
    InstId v4 = operand(module, v2, 1);
    InstId v7 = operand(module, v6, 0);
    InstId v8 = operand(module, v6, 1);
    if (!(is_same_value(module, v7, v4))) return NO_INST;
    if (!(is_same_value(module, v8, v3))) return NO_INST;
    InstId v10 = operand(module, v9, 0);
    InstId v11 = operand(module, v9, 1);
    if (!(is_same_value(module, v10, v3))) return NO_INST;
    if (!(is_same_value(module, v11, v4))) return NO_INST;
    if (!(type_of(module, v1)->lanes == match->lanes)) return NO_INST;
    if (!(module->is_structured)) return NO_INST;
    if (!(!must_stay_legacy(module, match->root))) return NO_INST;
    if (!(COMMIT(match, 426, 0, match->root, v1, v2, v6, v9))) return NO_INST;
    InstId r0 = v9;
    return REWRITE_ROOT(match, GlslSAbs, r0);
}

/* abs_of_sub_SLessThanEqual: Select(SLessThanEqual(ISub(x, y), 0), ISub(y, x), ISub(x, y)) => SAbs(ISub(x, y)) */
RULE rule_abs_of_sub_SLessThanEqual(Match *match, InstId v1, InstId v6, InstId v9) {
    const Module *module = match->module;
    if (!(type_of(module, match->root)->scalar_kind == TYPE_INT)) return NO_INST;
    uint32_t swap_v1 = opcode_of(module, v1) != OpSLessThanEqual;
    InstId v2 = operand(module, v1, 0 ^ swap_v1);
    if (!((kind_of(module, v2) == OpISub))) return NO_INST;
    InstId v5 = operand(module, v1, 1 ^ swap_v1);
    if (!((kind_of(module, v5) == KIND_ZERO))) return NO_INST;
    InstId v3 = operand(module, v2, 0);
    InstId v4 = operand(module, v2, 1);
    InstId v7 = operand(module, v6, 0);
    InstId v8 = operand(module, v6, 1);
    if (!(is_same_value(module, v7, v4))) return NO_INST;
    if (!(is_same_value(module, v8, v3))) return NO_INST;
    InstId v10 = operand(module, v9, 0);
    InstId v11 = operand(module, v9, 1);
    if (!(is_same_value(module, v10, v3))) return NO_INST;
    if (!(is_same_value(module, v11, v4))) return NO_INST;
    if (!(type_of(module, v1)->lanes == match->lanes)) return NO_INST;
    if (!(module->is_structured)) return NO_INST;
    if (!(!must_stay_legacy(module, match->root))) return NO_INST;
    if (!(COMMIT(match, 427, 0, match->root, v1, v2, v6, v9))) return NO_INST;
    InstId r0 = v9;
    return REWRITE_ROOT(match, GlslSAbs, r0);
}

/* self_UMin: UMin(x, x) => x */
RULE rule_self_UMin(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)module;
    if (!(v2 == v1)) return NO_INST;
    if (!(COMMIT(match, 428, 0, match->root))) return NO_INST;
    return replace_root(match, v1);
}

/* self_UMax: UMax(x, x) => x */
RULE rule_self_UMax(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)module;
    if (!(v2 == v1)) return NO_INST;
    if (!(COMMIT(match, 429, 0, match->root))) return NO_INST;
    return replace_root(match, v1);
}

/* self_SMin: SMin(x, x) => x */
RULE rule_self_SMin(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)module;
    if (!(v2 == v1)) return NO_INST;
    if (!(COMMIT(match, 430, 0, match->root))) return NO_INST;
    return replace_root(match, v1);
}

/* self_SMax: SMax(x, x) => x */
RULE rule_self_SMax(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module; (void)module;
    if (!(v2 == v1)) return NO_INST;
    if (!(COMMIT(match, 431, 0, match->root))) return NO_INST;
    return replace_root(match, v1);
}

/* again_UMin: UMin(UMin(x, y), y) => UMin(x, y) */
RULE rule_again_UMin(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(v3 == v4)) continue;
        if (!(COMMIT(match, 432, 0, match->root, v1))) continue;
        return replace_root(match, v1);
    }
    return NO_INST;
}

/* again_UMax: UMax(UMax(x, y), y) => UMax(x, y) */
RULE rule_again_UMax(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(v3 == v4)) continue;
        if (!(COMMIT(match, 433, 0, match->root, v1))) continue;
        return replace_root(match, v1);
    }
    return NO_INST;
}

/* again_SMin: SMin(SMin(x, y), y) => SMin(x, y) */
RULE rule_again_SMin(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(v3 == v4)) continue;
        if (!(COMMIT(match, 434, 0, match->root, v1))) continue;
        return replace_root(match, v1);
    }
    return NO_INST;
}

/* again_SMax: SMax(SMax(x, y), y) => SMax(x, y) */
RULE rule_again_SMax(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(v3 == v4)) continue;
        if (!(COMMIT(match, 435, 0, match->root, v1))) continue;
        return replace_root(match, v1);
    }
    return NO_INST;
}

/* absorb_UMin: UMin(UMax(x, y), x) => x */
RULE rule_absorb_UMin(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        if (!(v2 == v4)) continue;
        if (!(COMMIT(match, 436, 0, match->root, v1))) continue;
        return replace_root(match, v4);
    }
    return NO_INST;
}

/* absorb_UMax: UMax(UMin(x, y), x) => x */
RULE rule_absorb_UMax(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        if (!(v2 == v4)) continue;
        if (!(COMMIT(match, 437, 0, match->root, v1))) continue;
        return replace_root(match, v4);
    }
    return NO_INST;
}

/* absorb_SMin: SMin(SMax(x, y), x) => x */
RULE rule_absorb_SMin(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        if (!(v2 == v4)) continue;
        if (!(COMMIT(match, 438, 0, match->root, v1))) continue;
        return replace_root(match, v4);
    }
    return NO_INST;
}

/* absorb_SMax: SMax(SMin(x, y), x) => x */
RULE rule_absorb_SMax(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        if (!(v2 == v4)) continue;
        if (!(COMMIT(match, 439, 0, match->root, v1))) continue;
        return replace_root(match, v4);
    }
    return NO_INST;
}

/* bounds_meet_UMin: UMin(UMin(x, C), D) => UMin(x, UMin(C, D)) */
RULE rule_bounds_meet_UMin(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(kind_of(module, v3) >= KIND_CONSTANT)) continue;
        if (!(module->is_structured)) continue;
        if (!(COMMIT(match, 440, 0, match->root, v1))) continue;
        InstId r0 = v2;
        InstId r1 = v3;
        InstId r2 = v4;
        InstId r3 = BUILD_PART(match, GlslUMin, type_id_of(module, match->root), r1, r2);
        return REWRITE_ROOT(match, GlslUMin, r0, r3);
    }
    return NO_INST;
}

/* bounds_meet_UMax: UMax(UMax(x, C), D) => UMax(x, UMax(C, D)) */
RULE rule_bounds_meet_UMax(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(kind_of(module, v3) >= KIND_CONSTANT)) continue;
        if (!(module->is_structured)) continue;
        if (!(COMMIT(match, 441, 0, match->root, v1))) continue;
        InstId r0 = v2;
        InstId r1 = v3;
        InstId r2 = v4;
        InstId r3 = BUILD_PART(match, GlslUMax, type_id_of(module, match->root), r1, r2);
        return REWRITE_ROOT(match, GlslUMax, r0, r3);
    }
    return NO_INST;
}

/* bounds_meet_SMin: SMin(SMin(x, C), D) => SMin(x, SMin(C, D)) */
RULE rule_bounds_meet_SMin(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(kind_of(module, v3) >= KIND_CONSTANT)) continue;
        if (!(module->is_structured)) continue;
        if (!(COMMIT(match, 442, 0, match->root, v1))) continue;
        InstId r0 = v2;
        InstId r1 = v3;
        InstId r2 = v4;
        InstId r3 = BUILD_PART(match, GlslSMin, type_id_of(module, match->root), r1, r2);
        return REWRITE_ROOT(match, GlslSMin, r0, r3);
    }
    return NO_INST;
}

/* bounds_meet_SMax: SMax(SMax(x, C), D) => SMax(x, SMax(C, D)) */
RULE rule_bounds_meet_SMax(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(kind_of(module, v3) >= KIND_CONSTANT)) continue;
        if (!(module->is_structured)) continue;
        if (!(COMMIT(match, 443, 0, match->root, v1))) continue;
        InstId r0 = v2;
        InstId r1 = v3;
        InstId r2 = v4;
        InstId r3 = BUILD_PART(match, GlslSMax, type_id_of(module, match->root), r1, r2);
        return REWRITE_ROOT(match, GlslSMax, r0, r3);
    }
    return NO_INST;
}

/* max_then_min_UMin: UMin(UMax(x, C), D) => UClamp(x, C, D) if unsigned(C) <= unsigned(D) shrinks */
RULE rule_max_then_min_UMin(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(kind_of(module, v3) >= KIND_CONSTANT)) continue;
        if (!((dies_with(module, v1, match->root) ? 1 + 0 : 0) >= 1)) continue;
        if (!(module->is_structured)) continue;
        uint64_t D[MAX_LANES];
        if (!(constant_lanes(module, v4, D))) continue;
        uint64_t C[MAX_LANES];
        if (!(constant_lanes(module, v3, C))) continue;
        bool holds = true;
        FOR_EACH_LANE(lane, match) { holds &= (C[lane] <= D[lane]); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 444, 0, match->root, v1))) continue;
        InstId r0 = v2;
        InstId r1 = v3;
        InstId r2 = v4;
        return REWRITE_ROOT(match, GlslUClamp, r0, r1, r2);
    }
    return NO_INST;
}

/* max_then_min_SMin: SMin(SMax(x, C), D) => SClamp(x, C, D) if signed(C) <= signed(D) shrinks */
RULE rule_max_then_min_SMin(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(kind_of(module, v3) >= KIND_CONSTANT)) continue;
        if (!((dies_with(module, v1, match->root) ? 1 + 0 : 0) >= 1)) continue;
        if (!(module->is_structured)) continue;
        uint64_t D[MAX_LANES];
        if (!(constant_lanes(module, v4, D))) continue;
        uint64_t C[MAX_LANES];
        if (!(constant_lanes(module, v3, C))) continue;
        bool holds = true;
        FOR_EACH_LANE(lane, match) { holds &= ((C[lane] ^ sign_bit(type_at(module, type_id_of(module, match->root))->width)) <= (D[lane] ^ sign_bit(type_at(module, type_id_of(module, match->root))->width))); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 445, 0, match->root, v1))) continue;
        InstId r0 = v2;
        InstId r1 = v3;
        InstId r2 = v4;
        return REWRITE_ROOT(match, GlslSClamp, r0, r1, r2);
    }
    return NO_INST;
}

/* min_then_max_UMin: UMax(UMin(x, D), C) => UClamp(x, C, D) if unsigned(C) <= unsigned(D) shrinks */
RULE rule_min_then_max_UMin(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(kind_of(module, v3) >= KIND_CONSTANT)) continue;
        if (!((dies_with(module, v1, match->root) ? 1 + 0 : 0) >= 1)) continue;
        if (!(module->is_structured)) continue;
        uint64_t C[MAX_LANES];
        if (!(constant_lanes(module, v4, C))) continue;
        uint64_t D[MAX_LANES];
        if (!(constant_lanes(module, v3, D))) continue;
        bool holds = true;
        FOR_EACH_LANE(lane, match) { holds &= (C[lane] <= D[lane]); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 446, 0, match->root, v1))) continue;
        InstId r0 = v2;
        InstId r1 = v4;
        InstId r2 = v3;
        return REWRITE_ROOT(match, GlslUClamp, r0, r1, r2);
    }
    return NO_INST;
}

/* min_then_max_SMin: SMax(SMin(x, D), C) => SClamp(x, C, D) if signed(C) <= signed(D) shrinks */
RULE rule_min_then_max_SMin(Match *match, InstId v1, InstId v4) {
    const Module *module = match->module;
    for (uint32_t swap_v1 = 0; swap_v1 < 2; swap_v1++) {
        InstId v2 = operand(module, v1, 0 ^ swap_v1);
        InstId v3 = operand(module, v1, 1 ^ swap_v1);
        if (!(kind_of(module, v3) >= KIND_CONSTANT)) continue;
        if (!((dies_with(module, v1, match->root) ? 1 + 0 : 0) >= 1)) continue;
        if (!(module->is_structured)) continue;
        uint64_t C[MAX_LANES];
        if (!(constant_lanes(module, v4, C))) continue;
        uint64_t D[MAX_LANES];
        if (!(constant_lanes(module, v3, D))) continue;
        bool holds = true;
        FOR_EACH_LANE(lane, match) { holds &= ((C[lane] ^ sign_bit(type_at(module, type_id_of(module, match->root))->width)) <= (D[lane] ^ sign_bit(type_at(module, type_id_of(module, match->root))->width))); }
        if (!(holds)) continue;
        if (!(COMMIT(match, 447, 0, match->root, v1))) continue;
        InstId r0 = v2;
        InstId r1 = v4;
        InstId r2 = v3;
        return REWRITE_ROOT(match, GlslSClamp, r0, r1, r2);
    }
    return NO_INST;
}

/* clamp_twice_UMin: UClamp(UClamp(x, y, z), y, z) => UClamp(x, y, z) */
RULE rule_clamp_twice_UMin(Match *match, InstId v1, InstId v5, InstId v6) {
    const Module *module = match->module;
    InstId v3 = operand(module, v1, 1);
    InstId v4 = operand(module, v1, 2);
    if (!(v3 == v5)) return NO_INST;
    if (!(v4 == v6)) return NO_INST;
    if (!(COMMIT(match, 448, 0, match->root, v1))) return NO_INST;
    return replace_root(match, v1);
}

/* clamp_twice_SMin: SClamp(SClamp(x, y, z), y, z) => SClamp(x, y, z) */
RULE rule_clamp_twice_SMin(Match *match, InstId v1, InstId v5, InstId v6) {
    const Module *module = match->module;
    InstId v3 = operand(module, v1, 1);
    InstId v4 = operand(module, v1, 2);
    if (!(v3 == v5)) return NO_INST;
    if (!(v4 == v6)) return NO_INST;
    if (!(COMMIT(match, 449, 0, match->root, v1))) return NO_INST;
    return replace_root(match, v1);
}

/* clamp_shut_UMin: UClamp(x, y, y) => y */
RULE rule_clamp_shut_UMin(Match *match, InstId v1, InstId v2, InstId v3) {
    const Module *module = match->module; (void)v1; (void)module;
    if (!(v3 == v2)) return NO_INST;
    if (!(COMMIT(match, 450, 0, match->root))) return NO_INST;
    return replace_root(match, v2);
}

/* clamp_shut_SMin: SClamp(x, y, y) => y */
RULE rule_clamp_shut_SMin(Match *match, InstId v1, InstId v2, InstId v3) {
    const Module *module = match->module; (void)v1; (void)module;
    if (!(v3 == v2)) return NO_INST;
    if (!(COMMIT(match, 451, 0, match->root))) return NO_INST;
    return replace_root(match, v2);
}

/* clamp_from_zero: UClamp(x, 0, y) => UMin(x, y) */
RULE rule_clamp_from_zero(Match *match, InstId v1, InstId v2, InstId v3) {
    const Module *module = match->module; (void)v2;
    if (!(module->is_structured)) return NO_INST;
    if (!(COMMIT(match, 452, 0, match->root))) return NO_INST;
    InstId r0 = v1;
    InstId r1 = v3;
    return REWRITE_ROOT(match, GlslUMin, r0, r1);
}

/* max_of_neg: SMax(x, SNegate(x)) => SAbs(x) */
RULE rule_max_of_neg(Match *match, InstId v1, InstId v2) {
    const Module *module = match->module;
    InstId v3 = operand(module, v2, 0);
    if (!(v3 == v1)) return NO_INST;
    if (!(module->is_structured)) return NO_INST;
    if (!(COMMIT(match, 453, 0, match->root, v2))) return NO_INST;
    InstId r0 = v1;
    return REWRITE_ROOT(match, GlslSAbs, r0);
}

/* abs_twice: SAbs(SAbs(x)) => SAbs(x) */
RULE rule_abs_twice(Match *match, InstId v1) {
    const Module *module = match->module; (void)module;
    if (!(COMMIT(match, 454, 0, match->root, v1))) return NO_INST;
    return replace_root(match, v1);
}

/* abs_of_neg: SAbs(SNegate(x)) => SAbs(x) */
RULE rule_abs_of_neg(Match *match, InstId v1) {
    const Module *module = match->module;
    InstId v2 = operand(module, v1, 0);
    if (!(module->is_structured)) return NO_INST;
    if (!(COMMIT(match, 455, 0, match->root, v1))) return NO_INST;
    InstId r0 = v2;
    return REWRITE_ROOT(match, GlslSAbs, r0);
}

/* sign_twice: SSign(SSign(x)) => SSign(x) */
RULE rule_sign_twice(Match *match, InstId v1) {
    const Module *module = match->module; (void)module;
    if (!(COMMIT(match, 456, 0, match->root, v1))) return NO_INST;
    return replace_root(match, v1);
}

static inline InstId match_IAdd(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1) {
    InstId answer;
    (void)kind0; (void)kind1;
    switch (kind1) {
    case KIND_ZERO:
        if ((answer = rule_add_zero(match, v0, v1))) return answer;
        break;
    case OpSNegate:
        if ((answer = rule_add_neg(match, v0, v1))) return answer;
        break;
    default: break;
    }
    switch (kind0) {
    case OpNot:
        if (kind1 >= KIND_CONSTANT && (answer = rule_add_not(match, v0, v1))) return answer;
        if ((answer = rule_add_own_not(match, v0, v1))) return answer;
        break;
    case OpISub:
        if ((answer = rule_sub_add(match, v0, v1))) return answer;
        if ((kind1 == OpISub) && (answer = rule_telescope(match, v0, v1))) return answer;
        if ((kind1 == OpIAdd) && (answer = rule_sub_plus_sum(match, v0, v1))) return answer;
        if (kind1 >= KIND_CONSTANT && (answer = rule_add_to_sub(match, v0, v1))) return answer;
        if (kind1 >= KIND_CONSTANT && (answer = rule_add_to_rest(match, v0, v1))) return answer;
        break;
    case OpIAdd:
        if (kind1 >= KIND_CONSTANT && (answer = rule_add_to_add(match, v0, v1))) return answer;
        if ((kind1 == OpIAdd) && (answer = rule_add_offsets(match, v0, v1))) return answer;
        if (kind1 >= KIND_CONSTANT && (answer = rule_add_past_term(match, v0, v1))) return answer;
        break;
    case OpIMul:
        if (kind1 >= KIND_CONSTANT && (answer = rule_add_past_scale(match, v0, v1))) return answer;
        if ((kind1 == OpIMul) && (answer = rule_add_factor(match, v0, v1))) return answer;
        if ((answer = rule_one_more(match, v0, v1))) return answer;
        if ((kind1 == OpUMod) && (answer = rule_reassemble_UDiv(match, v0, v1))) return answer;
        if ((kind1 == OpSRem) && (answer = rule_reassemble_SDiv(match, v0, v1))) return answer;
        break;
    case OpBitwiseAnd:
        if ((kind1 == OpBitwiseAnd) && (answer = rule_add_masks(match, v0, v1))) return answer;
        if ((kind1 == OpBitwiseOr) && (answer = rule_and_plus_or(match, v0, v1))) return answer;
        break;
    default: break;
    }
    return NO_INST;
}

static inline InstId match_ISub(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1) {
    InstId answer;
    (void)kind0; (void)kind1;
    switch (kind1) {
    case KIND_ZERO:
        if ((answer = rule_sub_zero(match, v0, v1))) return answer;
        break;
    case OpSNegate:
        if ((answer = rule_sub_neg(match, v0, v1))) return answer;
        break;
    case OpIAdd:
        if ((answer = rule_sub_own_sum(match, v0, v1))) return answer;
        if (kind0 >= KIND_CONSTANT && (answer = rule_rest_of_add(match, v0, v1))) return answer;
        break;
    case OpISub:
        if ((answer = rule_sub_own_sub(match, v0, v1))) return answer;
        if (kind0 >= KIND_CONSTANT && (answer = rule_rest_of_sub(match, v0, v1))) return answer;
        if (kind0 >= KIND_CONSTANT && (answer = rule_rest_of_rest(match, v0, v1))) return answer;
        break;
    case OpBitwiseAnd:
        if ((answer = rule_sub_mask(match, v0, v1))) return answer;
        break;
    case OpIMul:
        if ((answer = rule_remainder(match, v0, v1))) return answer;
        break;
    default: break;
    }
    switch (kind0) {
    case KIND_ZERO:
        if ((answer = rule_sub_from_zero(match, v0, v1))) return answer;
        break;
    case OpSNegate:
        if (kind1 >= KIND_CONSTANT && (answer = rule_sub_from_neg(match, v0, v1))) return answer;
        break;
    case OpIAdd:
        if ((answer = rule_add_sub(match, v0, v1))) return answer;
        if ((kind1 == OpIAdd) && (answer = rule_sub_sums(match, v0, v1))) return answer;
        if ((kind1 == OpISub) && (answer = rule_sum_less_sub(match, v0, v1))) return answer;
        if (kind1 >= KIND_CONSTANT && (answer = rule_sub_from_add(match, v0, v1))) return answer;
        if ((kind1 == OpIAdd) && (answer = rule_sub_offsets(match, v0, v1))) return answer;
        break;
    case OpISub:
        if ((answer = rule_sub_minuend(match, v0, v1))) return answer;
        if ((kind1 == OpISub) && (answer = rule_same_subtrahend(match, v0, v1))) return answer;
        if ((kind1 == OpISub) && (answer = rule_same_minuend(match, v0, v1))) return answer;
        if (kind1 >= KIND_CONSTANT && (answer = rule_sub_from_sub(match, v0, v1))) return answer;
        if (kind1 >= KIND_CONSTANT && (answer = rule_sub_from_rest(match, v0, v1))) return answer;
        break;
    case OpIMul:
        if ((kind1 == OpIMul) && (answer = rule_sub_factor(match, v0, v1))) return answer;
        if ((answer = rule_one_fewer(match, v0, v1))) return answer;
        break;
    case OpBitwiseOr:
        if ((kind1 == OpBitwiseAnd) && (answer = rule_or_less_and_ISub(match, v0, v1))) return answer;
        break;
    default: break;
    }
    if (v0 == v1 && (answer = rule_sub_self(match, v0, v1))) return answer;
    return NO_INST;
}

static inline InstId match_IMul(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1) {
    InstId answer;
    (void)kind0; (void)kind1;
    switch (kind1) {
    case KIND_ZERO:
        if ((answer = rule_mul_zero(match, v0, v1))) return answer;
        break;
    case KIND_ONE:
        if ((answer = rule_mul_one(match, v0, v1))) return answer;
        break;
    case KIND_MINUS_ONE:
        if ((answer = rule_mul_minus_one(match, v0, v1))) return answer;
        break;
    case OpShiftLeftLogical:
        if ((answer = rule_mul_by_bit(match, v0, v1))) return answer;
        break;
    default: break;
    }
    switch (kind0) {
    case OpSNegate:
        if (kind1 >= KIND_CONSTANT && (answer = rule_mul_neg(match, v0, v1))) return answer;
        if ((kind1 == OpSNegate) && (answer = rule_mul_negs(match, v0, v1))) return answer;
        break;
    case OpIMul:
        if (kind1 >= KIND_CONSTANT && (answer = rule_mul_mul(match, v0, v1))) return answer;
        break;
    case OpIAdd:
        if (kind1 >= KIND_CONSTANT && (answer = rule_mul_past_offset(match, v0, v1))) return answer;
        break;
    case OpShiftLeftLogical:
        if (kind1 >= KIND_CONSTANT && (answer = rule_mul_shifted(match, v0, v1))) return answer;
        break;
    case OpShiftRightLogical:
        if (kind1 >= KIND_CONSTANT && (answer = rule_round_down_ShiftRightLogical(match, v0, v1))) return answer;
        break;
    case OpShiftRightArithmetic:
        if (kind1 >= KIND_CONSTANT && (answer = rule_round_down_ShiftRightArithmetic(match, v0, v1))) return answer;
        break;
    case OpSelect:
        if ((kind1 == OpSelect) && (answer = rule_of_flags_IMul(match, v0, v1))) return answer;
        if ((answer = rule_times_flag(match, v0, v1))) return answer;
        break;
    default: break;
    }
    return NO_INST;
}

static inline InstId match_SNegate(Match *match, InstId v0, Kind kind0) {
    InstId answer;
    (void)kind0;
    switch (kind0) {
    case OpSNegate:
        if ((answer = rule_neg_neg(match, v0))) return answer;
        break;
    case OpISub:
        if ((answer = rule_neg_sub(match, v0))) return answer;
        break;
    case OpIAdd:
        if ((answer = rule_neg_add(match, v0))) return answer;
        break;
    case OpIMul:
        if ((answer = rule_neg_mul(match, v0))) return answer;
        break;
    case OpNot:
        if ((answer = rule_neg_not(match, v0))) return answer;
        break;
    default: break;
    }
    return NO_INST;
}

static inline InstId match_Not(Match *match, InstId v0, Kind kind0) {
    InstId answer;
    (void)kind0;
    switch (kind0) {
    case OpSNegate:
        if ((answer = rule_not_neg(match, v0))) return answer;
        break;
    case OpIAdd:
        if ((answer = rule_not_add(match, v0))) return answer;
        break;
    case OpISub:
        if ((answer = rule_not_sub(match, v0))) return answer;
        break;
    case OpBitwiseXor:
        if ((answer = rule_not_xor(match, v0))) return answer;
        break;
    case OpNot:
        if ((answer = rule_not_not(match, v0))) return answer;
        break;
    default: break;
    }
    return NO_INST;
}

static inline InstId match_ShiftLeftLogical(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1) {
    InstId answer;
    (void)kind0; (void)kind1;
    switch (kind1) {
    case KIND_ZERO:
        if ((answer = rule_by_zero_ShiftLeftLogical(match, v0, v1))) return answer;
        break;
    default: break;
    }
    switch (kind0) {
    case OpIMul:
        if (kind1 >= KIND_CONSTANT && (answer = rule_shift_product(match, v0, v1))) return answer;
        break;
    case KIND_ZERO:
        if ((answer = rule_of_zero_ShiftLeftLogical(match, v0, v1))) return answer;
        break;
    case OpShiftLeftLogical:
        if (kind1 >= KIND_CONSTANT && (answer = rule_shift_twice_ShiftLeftLogical(match, v0, v1))) return answer;
        if (kind1 >= KIND_CONSTANT && (answer = rule_shift_out_ShiftLeftLogical(match, v0, v1))) return answer;
        break;
    case OpShiftRightLogical:
        if (kind1 >= KIND_CONSTANT && (answer = rule_clear_low_ShiftRightLogical(match, v0, v1))) return answer;
        break;
    case OpShiftRightArithmetic:
        if (kind1 >= KIND_CONSTANT && (answer = rule_clear_low_ShiftRightArithmetic(match, v0, v1))) return answer;
        break;
    case OpBitwiseAnd:
        if (kind1 >= KIND_CONSTANT && (answer = rule_field_back_ShiftRightLogical(match, v0, v1))) return answer;
        if (kind1 >= KIND_CONSTANT && (answer = rule_field_back_ShiftRightArithmetic(match, v0, v1))) return answer;
        break;
    default: break;
    }
    return NO_INST;
}

static inline InstId match_BitwiseAnd(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1) {
    InstId answer;
    (void)kind0; (void)kind1;
    switch (kind1) {
    case KIND_ZERO:
        if ((answer = rule_and_zero(match, v0, v1))) return answer;
        break;
    case KIND_MINUS_ONE:
        if ((answer = rule_unit_BitwiseAnd(match, v0, v1))) return answer;
        break;
    case OpNot:
        if ((answer = rule_own_not_BitwiseAnd(match, v0, v1))) return answer;
        break;
    default: break;
    }
    switch (kind0) {
    case OpBitwiseAnd:
        if ((answer = rule_again_BitwiseAnd(match, v0, v1))) return answer;
        if (kind1 >= KIND_CONSTANT && (answer = rule_and_and(match, v0, v1))) return answer;
        break;
    case OpBitwiseOr:
        if ((answer = rule_absorb_BitwiseAnd(match, v0, v1))) return answer;
        if ((answer = rule_absorb_not_BitwiseAnd(match, v0, v1))) return answer;
        if ((kind1 == OpBitwiseOr) && (answer = rule_factor_BitwiseAnd(match, v0, v1))) return answer;
        break;
    case OpNot:
        if ((kind1 == OpNot) && (answer = rule_de_morgan_BitwiseAnd(match, v0, v1))) return answer;
        break;
    case OpShiftLeftLogical:
        if ((kind1 == OpShiftLeftLogical) && (answer = rule_left_shifts_BitwiseAnd(match, v0, v1))) return answer;
        break;
    case OpShiftRightLogical:
        if ((kind1 == OpShiftRightLogical) && (answer = rule_right_shifts_BitwiseAnd(match, v0, v1))) return answer;
        break;
    case OpSelect:
        if ((kind1 == OpSelect) && (answer = rule_of_flags_BitwiseAnd(match, v0, v1))) return answer;
        if ((answer = rule_and_flag(match, v0, v1))) return answer;
        break;
    default: break;
    }
    if (v0 == v1 && (answer = rule_self_BitwiseAnd(match, v0, v1))) return answer;
    return NO_INST;
}

static inline InstId match_BitwiseOr(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1) {
    InstId answer;
    (void)kind0; (void)kind1;
    switch (kind1) {
    case KIND_MINUS_ONE:
        if ((answer = rule_or_ones(match, v0, v1))) return answer;
        break;
    case KIND_ZERO:
        if ((answer = rule_unit_BitwiseOr(match, v0, v1))) return answer;
        break;
    case OpNot:
        if ((answer = rule_own_not_BitwiseOr(match, v0, v1))) return answer;
        break;
    default: break;
    }
    switch (kind0) {
    case OpBitwiseOr:
        if ((answer = rule_again_BitwiseOr(match, v0, v1))) return answer;
        if (kind1 >= KIND_CONSTANT && (answer = rule_or_or(match, v0, v1))) return answer;
        break;
    case OpBitwiseAnd:
        if ((answer = rule_absorb_BitwiseOr(match, v0, v1))) return answer;
        if ((answer = rule_absorb_not_BitwiseOr(match, v0, v1))) return answer;
        if ((kind1 == OpBitwiseAnd) && (answer = rule_factor_BitwiseOr(match, v0, v1))) return answer;
        if ((kind1 == OpBitwiseAnd) && (answer = rule_or_masks(match, v0, v1))) return answer;
        if (kind1 >= KIND_CONSTANT && (answer = rule_or_refills(match, v0, v1))) return answer;
        break;
    case OpNot:
        if ((kind1 == OpNot) && (answer = rule_de_morgan_BitwiseOr(match, v0, v1))) return answer;
        break;
    case OpShiftLeftLogical:
        if ((kind1 == OpShiftLeftLogical) && (answer = rule_left_shifts_BitwiseOr(match, v0, v1))) return answer;
        break;
    case OpShiftRightLogical:
        if ((kind1 == OpShiftRightLogical) && (answer = rule_right_shifts_BitwiseOr(match, v0, v1))) return answer;
        break;
    case OpSelect:
        if ((kind1 == OpSelect) && (answer = rule_of_flags_BitwiseOr(match, v0, v1))) return answer;
        break;
    default: break;
    }
    if (v0 == v1 && (answer = rule_self_BitwiseOr(match, v0, v1))) return answer;
    return NO_INST;
}

static inline InstId match_BitwiseXor(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1) {
    InstId answer;
    (void)kind0; (void)kind1;
    switch (kind1) {
    case KIND_ZERO:
        if ((answer = rule_xor_zero(match, v0, v1))) return answer;
        break;
    case KIND_MINUS_ONE:
        if ((answer = rule_xor_ones(match, v0, v1))) return answer;
        break;
    case OpNot:
        if ((answer = rule_xor_own_not(match, v0, v1))) return answer;
        break;
    default: break;
    }
    switch (kind0) {
    case OpBitwiseXor:
        if ((answer = rule_xor_cancel(match, v0, v1))) return answer;
        if (kind1 >= KIND_CONSTANT && (answer = rule_xor_xor(match, v0, v1))) return answer;
        break;
    case OpNot:
        if ((kind1 == OpNot) && (answer = rule_xor_nots(match, v0, v1))) return answer;
        if (kind1 >= KIND_CONSTANT && (answer = rule_xor_not(match, v0, v1))) return answer;
        break;
    case OpBitwiseAnd:
        if ((kind1 == OpBitwiseAnd) && (answer = rule_xor_masks(match, v0, v1))) return answer;
        break;
    case OpBitwiseOr:
        if ((kind1 == OpBitwiseAnd) && (answer = rule_or_less_and_BitwiseXor(match, v0, v1))) return answer;
        break;
    case OpShiftLeftLogical:
        if ((kind1 == OpShiftLeftLogical) && (answer = rule_left_shifts_BitwiseXor(match, v0, v1))) return answer;
        break;
    case OpShiftRightLogical:
        if ((kind1 == OpShiftRightLogical) && (answer = rule_right_shifts_BitwiseXor(match, v0, v1))) return answer;
        break;
    case OpSelect:
        if ((kind1 == OpSelect) && (answer = rule_of_flags_BitwiseXor(match, v0, v1))) return answer;
        break;
    default: break;
    }
    if (v0 == v1 && (answer = rule_xor_self(match, v0, v1))) return answer;
    return NO_INST;
}

static inline InstId match_BitReverse(Match *match, InstId v0, Kind kind0) {
    InstId answer;
    (void)kind0;
    switch (kind0) {
    case OpBitReverse:
        if ((answer = rule_reverse_twice(match, v0))) return answer;
        break;
    default: break;
    }
    return NO_INST;
}

static inline InstId match_ShiftRightLogical(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1) {
    InstId answer;
    (void)kind0; (void)kind1;
    switch (kind1) {
    case KIND_ZERO:
        if ((answer = rule_by_zero_ShiftRightLogical(match, v0, v1))) return answer;
        break;
    default: break;
    }
    switch (kind0) {
    case KIND_ZERO:
        if ((answer = rule_of_zero_ShiftRightLogical(match, v0, v1))) return answer;
        break;
    case OpShiftRightLogical:
        if (kind1 >= KIND_CONSTANT && (answer = rule_shift_twice_ShiftRightLogical(match, v0, v1))) return answer;
        if (kind1 >= KIND_CONSTANT && (answer = rule_shift_out_ShiftRightLogical(match, v0, v1))) return answer;
        break;
    case OpShiftRightArithmetic:
        if (kind1 >= KIND_CONSTANT && (answer = rule_sign_of_shift(match, v0, v1))) return answer;
        break;
    case OpShiftLeftLogical:
        if (kind1 >= KIND_CONSTANT && (answer = rule_clear_high(match, v0, v1))) return answer;
        break;
    default: break;
    }
    return NO_INST;
}

static inline InstId match_ShiftRightArithmetic(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1) {
    InstId answer;
    (void)kind0; (void)kind1;
    switch (kind1) {
    case KIND_ZERO:
        if ((answer = rule_by_zero_ShiftRightArithmetic(match, v0, v1))) return answer;
        break;
    default: break;
    }
    switch (kind0) {
    case KIND_ZERO:
        if ((answer = rule_of_zero_ShiftRightArithmetic(match, v0, v1))) return answer;
        break;
    case OpShiftRightArithmetic:
        if (kind1 >= KIND_CONSTANT && (answer = rule_shift_twice_ShiftRightArithmetic(match, v0, v1))) return answer;
        if (kind1 >= KIND_CONSTANT && (answer = rule_shift_to_sign(match, v0, v1))) return answer;
        break;
    case KIND_MINUS_ONE:
        if ((answer = rule_shift_ones(match, v0, v1))) return answer;
        break;
    default: break;
    }
    return NO_INST;
}

static inline InstId match_IEqual(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1) {
    InstId answer;
    (void)kind0; (void)kind1;
    switch (kind1) {
    case KIND_ZERO:
        if ((kind0 == OpISub) && (answer = rule_difference_IEqual(match, v0, v1))) return answer;
        if ((kind0 == OpBitwiseXor) && (answer = rule_differing_IEqual(match, v0, v1))) return answer;
        if ((kind0 == GlslSAbs) && (answer = rule_abs_zero_IEqual(match, v0, v1))) return answer;
        break;
    default: break;
    }
    switch (kind0) {
    case OpIAdd:
        if ((kind1 == OpIAdd) && (answer = rule_same_addend_IEqual(match, v0, v1))) return answer;
        if ((answer = rule_own_sum_IEqual(match, v0, v1))) return answer;
        if ((kind1 == OpIAdd) && (answer = rule_two_offsets_IEqual(match, v0, v1))) return answer;
        break;
    case OpISub:
        if ((kind1 == OpISub) && (answer = rule_same_taken_IEqual(match, v0, v1))) return answer;
        if ((kind1 == OpISub) && (answer = rule_same_whole_IEqual(match, v0, v1))) return answer;
        if ((answer = rule_own_sub_IEqual(match, v0, v1))) return answer;
        break;
    case OpBitwiseXor:
        if ((kind1 == OpBitwiseXor) && (answer = rule_same_flips_IEqual(match, v0, v1))) return answer;
        if ((answer = rule_own_xor_IEqual(match, v0, v1))) return answer;
        break;
    case OpSNegate:
        if ((kind1 == OpSNegate) && (answer = rule_both_negated_IEqual(match, v0, v1))) return answer;
        break;
    case OpNot:
        if ((kind1 == OpNot) && (answer = rule_both_not_IEqual(match, v0, v1))) return answer;
        break;
    case OpShiftLeftLogical:
        if (kind1 >= KIND_CONSTANT && (answer = rule_low_bits_IEqual(match, v0, v1))) return answer;
        break;
    case OpBitwiseAnd:
        if (kind1 >= KIND_CONSTANT && (answer = rule_field_IEqual(match, v0, v1))) return answer;
        if (kind1 >= KIND_CONSTANT && (answer = rule_signed_field_IEqual(match, v0, v1))) return answer;
        break;
    case OpSelect:
        if ((kind1 == OpSelect) && (answer = rule_flags_equal(match, v0, v1))) return answer;
        break;
    default: break;
    }
    return NO_INST;
}

static inline InstId match_INotEqual(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1) {
    InstId answer;
    (void)kind0; (void)kind1;
    switch (kind1) {
    case KIND_ZERO:
        if ((kind0 == OpISub) && (answer = rule_difference_INotEqual(match, v0, v1))) return answer;
        if ((kind0 == OpBitwiseXor) && (answer = rule_differing_INotEqual(match, v0, v1))) return answer;
        if ((kind0 == GlslSAbs) && (answer = rule_abs_zero_INotEqual(match, v0, v1))) return answer;
        break;
    default: break;
    }
    switch (kind0) {
    case OpIAdd:
        if ((kind1 == OpIAdd) && (answer = rule_same_addend_INotEqual(match, v0, v1))) return answer;
        if ((answer = rule_own_sum_INotEqual(match, v0, v1))) return answer;
        if ((kind1 == OpIAdd) && (answer = rule_two_offsets_INotEqual(match, v0, v1))) return answer;
        break;
    case OpISub:
        if ((kind1 == OpISub) && (answer = rule_same_taken_INotEqual(match, v0, v1))) return answer;
        if ((kind1 == OpISub) && (answer = rule_same_whole_INotEqual(match, v0, v1))) return answer;
        if ((answer = rule_own_sub_INotEqual(match, v0, v1))) return answer;
        break;
    case OpBitwiseXor:
        if ((kind1 == OpBitwiseXor) && (answer = rule_same_flips_INotEqual(match, v0, v1))) return answer;
        if ((answer = rule_own_xor_INotEqual(match, v0, v1))) return answer;
        break;
    case OpSNegate:
        if ((kind1 == OpSNegate) && (answer = rule_both_negated_INotEqual(match, v0, v1))) return answer;
        break;
    case OpNot:
        if ((kind1 == OpNot) && (answer = rule_both_not_INotEqual(match, v0, v1))) return answer;
        break;
    case OpShiftLeftLogical:
        if (kind1 >= KIND_CONSTANT && (answer = rule_low_bits_INotEqual(match, v0, v1))) return answer;
        break;
    case OpBitwiseAnd:
        if (kind1 >= KIND_CONSTANT && (answer = rule_field_INotEqual(match, v0, v1))) return answer;
        if (kind1 >= KIND_CONSTANT && (answer = rule_signed_field_INotEqual(match, v0, v1))) return answer;
        break;
    case OpSelect:
        if ((kind1 == OpSelect) && (answer = rule_flags_unequal(match, v0, v1))) return answer;
        break;
    default: break;
    }
    return NO_INST;
}

static inline InstId match_ULessThan(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1) {
    InstId answer;
    (void)kind0; (void)kind1;
    switch (kind1) {
    case GlslUMin:
        if ((answer = rule_min_above_UMin(match, v0, v1))) return answer;
        break;
    case OpBitwiseAnd:
        if ((answer = rule_larger_BitwiseAnd(match, v0, v1))) return answer;
        break;
    case OpShiftRightLogical:
        if ((answer = rule_larger_ShiftRightLogical(match, v0, v1))) return answer;
        break;
    default: break;
    }
    switch (kind0) {
    case OpNot:
        if ((kind1 == OpNot) && (answer = rule_both_not_ULessThan(match, v0, v1))) return answer;
        break;
    case GlslUMax:
        if ((answer = rule_max_below_UMin(match, v0, v1))) return answer;
        break;
    case OpUMod:
        if ((answer = rule_rem_below(match, v0, v1))) return answer;
        break;
    default: break;
    }
    return NO_INST;
}

static inline InstId match_ULessThanEqual(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1) {
    InstId answer;
    (void)kind0; (void)kind1;
    switch (kind1) {
    case GlslUMax:
        if ((answer = rule_max_at_least_UMin(match, v0, v1))) return answer;
        break;
    default: break;
    }
    switch (kind0) {
    case OpNot:
        if ((kind1 == OpNot) && (answer = rule_both_not_ULessThanEqual(match, v0, v1))) return answer;
        break;
    case GlslUMin:
        if ((answer = rule_min_at_most_UMin(match, v0, v1))) return answer;
        break;
    case OpBitwiseAnd:
        if ((answer = rule_no_larger_BitwiseAnd(match, v0, v1))) return answer;
        break;
    case OpShiftRightLogical:
        if ((answer = rule_no_larger_ShiftRightLogical(match, v0, v1))) return answer;
        break;
    default: break;
    }
    return NO_INST;
}

static inline InstId match_SLessThan(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1) {
    InstId answer;
    (void)kind0; (void)kind1;
    switch (kind1) {
    case GlslSMin:
        if ((answer = rule_min_above_SMin(match, v0, v1))) return answer;
        break;
    default: break;
    }
    switch (kind0) {
    case OpNot:
        if ((kind1 == OpNot) && (answer = rule_both_not_SLessThan(match, v0, v1))) return answer;
        break;
    case GlslSMax:
        if ((answer = rule_max_below_SMin(match, v0, v1))) return answer;
        break;
    default: break;
    }
    return NO_INST;
}

static inline InstId match_SLessThanEqual(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1) {
    InstId answer;
    (void)kind0; (void)kind1;
    switch (kind1) {
    case GlslSMax:
        if ((answer = rule_max_at_least_SMin(match, v0, v1))) return answer;
        break;
    default: break;
    }
    switch (kind0) {
    case OpNot:
        if ((kind1 == OpNot) && (answer = rule_both_not_SLessThanEqual(match, v0, v1))) return answer;
        break;
    case GlslSMin:
        if ((answer = rule_min_at_most_SMin(match, v0, v1))) return answer;
        break;
    default: break;
    }
    return NO_INST;
}

static inline InstId match_LogicalAnd(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1) {
    InstId answer;
    (void)kind0; (void)kind1;
    switch (kind1) {
    case KIND_ONE:
        if ((answer = rule_unit_LogicalAnd(match, v0, v1))) return answer;
        break;
    case KIND_ZERO:
        if ((answer = rule_absorbing_LogicalAnd(match, v0, v1))) return answer;
        break;
    case OpLogicalNot:
        if ((answer = rule_own_not_LogicalAnd(match, v0, v1))) return answer;
        break;
    default: break;
    }
    switch (kind0) {
    case OpIEqual:
        if ((kind1 == OpIEqual) && (answer = rule_none_set(match, v0, v1))) return answer;
        break;
    case OpLogicalAnd:
        if ((answer = rule_again_LogicalAnd(match, v0, v1))) return answer;
        if ((kind1 == OpLogicalNot) && (answer = rule_clash_LogicalAnd(match, v0, v1))) return answer;
        break;
    case OpLogicalOr:
        if ((answer = rule_absorb_LogicalAnd(match, v0, v1))) return answer;
        if ((answer = rule_absorb_not_LogicalAnd(match, v0, v1))) return answer;
        if ((kind1 == OpLogicalNot) && (answer = rule_not_absorbs_LogicalAnd(match, v0, v1))) return answer;
        if ((kind1 == OpLogicalOr) && (answer = rule_factor_LogicalAnd(match, v0, v1))) return answer;
        break;
    case OpLogicalNot:
        if ((kind1 == OpLogicalNot) && (answer = rule_de_morgan_LogicalAnd(match, v0, v1))) return answer;
        break;
    default: break;
    }
    if (v0 == v1 && (answer = rule_self_LogicalAnd(match, v0, v1))) return answer;
    return NO_INST;
}

static inline InstId match_LogicalOr(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1) {
    InstId answer;
    (void)kind0; (void)kind1;
    switch (kind1) {
    case KIND_ZERO:
        if ((answer = rule_unit_LogicalOr(match, v0, v1))) return answer;
        break;
    case KIND_ONE:
        if ((answer = rule_absorbing_LogicalOr(match, v0, v1))) return answer;
        break;
    case OpLogicalNot:
        if ((answer = rule_own_not_LogicalOr(match, v0, v1))) return answer;
        break;
    default: break;
    }
    switch (kind0) {
    case OpINotEqual:
        if ((kind1 == OpINotEqual) && (answer = rule_any_set(match, v0, v1))) return answer;
        break;
    case OpLogicalOr:
        if ((answer = rule_again_LogicalOr(match, v0, v1))) return answer;
        if ((kind1 == OpLogicalNot) && (answer = rule_clash_LogicalOr(match, v0, v1))) return answer;
        break;
    case OpLogicalAnd:
        if ((answer = rule_absorb_LogicalOr(match, v0, v1))) return answer;
        if ((answer = rule_absorb_not_LogicalOr(match, v0, v1))) return answer;
        if ((kind1 == OpLogicalNot) && (answer = rule_not_absorbs_LogicalOr(match, v0, v1))) return answer;
        if ((kind1 == OpLogicalAnd) && (answer = rule_factor_LogicalOr(match, v0, v1))) return answer;
        break;
    case OpLogicalNot:
        if ((kind1 == OpLogicalNot) && (answer = rule_de_morgan_LogicalOr(match, v0, v1))) return answer;
        break;
    default: break;
    }
    if (v0 == v1 && (answer = rule_self_LogicalOr(match, v0, v1))) return answer;
    return NO_INST;
}

static inline InstId match_UDiv(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1) {
    InstId answer;
    (void)kind0; (void)kind1;
    switch (kind1) {
    case KIND_ONE:
        if ((answer = rule_div_one_UDiv(match, v0, v1))) return answer;
        break;
    case OpShiftLeftLogical:
        if ((answer = rule_div_bit(match, v0, v1))) return answer;
        break;
    default: break;
    }
    switch (kind0) {
    case KIND_ZERO:
        if ((answer = rule_div_zero_UDiv(match, v0, v1))) return answer;
        break;
    default: break;
    }
    if (v0 == v1 && (answer = rule_div_self_UDiv(match, v0, v1))) return answer;
    if (kind1 >= KIND_CONSTANT && (answer = rule_div_power(match, v0, v1))) return answer;
    return NO_INST;
}

static inline InstId match_SDiv(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1) {
    InstId answer;
    (void)kind0; (void)kind1;
    switch (kind1) {
    case KIND_ONE:
        if ((answer = rule_div_one_SDiv(match, v0, v1))) return answer;
        break;
    case KIND_MINUS_ONE:
        if ((answer = rule_div_minus_one(match, v0, v1))) return answer;
        break;
    default: break;
    }
    switch (kind0) {
    case KIND_ZERO:
        if ((answer = rule_div_zero_SDiv(match, v0, v1))) return answer;
        break;
    default: break;
    }
    if (v0 == v1 && (answer = rule_div_self_SDiv(match, v0, v1))) return answer;
    return NO_INST;
}

static inline InstId match_UMod(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1) {
    InstId answer;
    (void)kind0; (void)kind1;
    switch (kind1) {
    case KIND_ONE:
        if ((answer = rule_rem_one_UMod(match, v0, v1))) return answer;
        break;
    default: break;
    }
    switch (kind0) {
    case KIND_ZERO:
        if ((answer = rule_rem_zero_UMod(match, v0, v1))) return answer;
        break;
    case OpUMod:
        if ((answer = rule_rem_twice_UMod(match, v0, v1))) return answer;
        break;
    default: break;
    }
    if (v0 == v1 && (answer = rule_rem_self_UMod(match, v0, v1))) return answer;
    if (kind1 >= KIND_CONSTANT && (answer = rule_mod_power(match, v0, v1))) return answer;
    return NO_INST;
}

static inline InstId match_SRem(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1) {
    InstId answer;
    (void)kind0; (void)kind1;
    switch (kind1) {
    case KIND_ONE:
        if ((answer = rule_rem_one_SRem(match, v0, v1))) return answer;
        break;
    default: break;
    }
    switch (kind0) {
    case KIND_ZERO:
        if ((answer = rule_rem_zero_SRem(match, v0, v1))) return answer;
        break;
    case OpSRem:
        if ((answer = rule_rem_twice_SRem(match, v0, v1))) return answer;
        break;
    default: break;
    }
    if (v0 == v1 && (answer = rule_rem_self_SRem(match, v0, v1))) return answer;
    return NO_INST;
}

static inline InstId match_SMod(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1) {
    InstId answer;
    (void)kind0; (void)kind1;
    switch (kind1) {
    case KIND_ONE:
        if ((answer = rule_rem_one_SMod(match, v0, v1))) return answer;
        break;
    default: break;
    }
    switch (kind0) {
    case KIND_ZERO:
        if ((answer = rule_rem_zero_SMod(match, v0, v1))) return answer;
        break;
    case OpSMod:
        if ((answer = rule_rem_twice_SMod(match, v0, v1))) return answer;
        break;
    default: break;
    }
    if (v0 == v1 && (answer = rule_rem_self_SMod(match, v0, v1))) return answer;
    if (kind1 >= KIND_CONSTANT && (answer = rule_smod_power(match, v0, v1))) return answer;
    return NO_INST;
}

static inline InstId match_UGreaterThanEqual(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1) {
    InstId answer;
    (void)kind0; (void)kind1;
    switch (kind0) {
    case OpUMod:
        if ((answer = rule_rem_not_above(match, v0, v1))) return answer;
        break;
    default: break;
    }
    return NO_INST;
}

static inline InstId match_FDiv(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1) {
    InstId answer;
    (void)kind0; (void)kind1;
    switch (kind1) {
    case GlslSqrt:
        if (match->is_fast && (answer = rule_over_root(match, v0, v1))) return answer;
        break;
    case OpFDiv:
        if (match->is_fast && (answer = rule_over_quotient(match, v0, v1))) return answer;
        break;
    case OpFMul:
        if (match->is_fast && kind0 >= KIND_CONSTANT && (answer = rule_over_fmul(match, v0, v1))) return answer;
        break;
    case KIND_ONE:
        if ((answer = rule_by_one_FDiv(match, v0, v1))) return answer;
        break;
    case KIND_MINUS_ONE:
        if ((answer = rule_by_minus_one_FDiv(match, v0, v1))) return answer;
        break;
    case OpFNegate:
        if (kind0 >= KIND_CONSTANT && (answer = rule_over_neg(match, v0, v1))) return answer;
        break;
    default: break;
    }
    switch (kind0) {
    case OpFMul:
        if (match->is_fast && (answer = rule_fmul_div(match, v0, v1))) return answer;
        break;
    case OpFNegate:
        if ((kind1 == OpFNegate) && (answer = rule_of_negs_FDiv(match, v0, v1))) return answer;
        if (kind1 >= KIND_CONSTANT && (answer = rule_neg_by_FDiv(match, v0, v1))) return answer;
        break;
    case KIND_ZERO:
        if ((answer = rule_fdiv_zero_00(match, v0, v1))) return answer;
        break;
    case KIND_MINUS_ZERO:
        if ((answer = rule_fdiv_zero_Minus00(match, v0, v1))) return answer;
        break;
    default: break;
    }
    if (match->is_fast && kind1 >= KIND_CONSTANT && (answer = rule_reciprocal(match, v0, v1))) return answer;
    if (v0 == v1 && (answer = rule_fdiv_self(match, v0, v1))) return answer;
    if (kind1 >= KIND_CONSTANT && (answer = rule_exact_reciprocal(match, v0, v1))) return answer;
    return NO_INST;
}

static inline InstId match_FMul(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1) {
    InstId answer;
    (void)kind0; (void)kind1;
    switch (kind1) {
    case KIND_ONE:
        if ((answer = rule_by_one_FMul(match, v0, v1))) return answer;
        break;
    case KIND_MINUS_ONE:
        if ((answer = rule_by_minus_one_FMul(match, v0, v1))) return answer;
        break;
    case KIND_ZERO:
        if ((answer = rule_fmul_zero_00(match, v0, v1))) return answer;
        break;
    case KIND_MINUS_ZERO:
        if ((answer = rule_fmul_zero_Minus00(match, v0, v1))) return answer;
        break;
    default: break;
    }
    switch (kind0) {
    case OpFMul:
        if (match->is_fast && kind1 >= KIND_CONSTANT && (answer = rule_fmul_mul(match, v0, v1))) return answer;
        if (kind1 >= KIND_CONSTANT && (answer = rule_scale_then_mul(match, v0, v1))) return answer;
        break;
    case OpFDiv:
        if (match->is_fast && kind1 >= KIND_CONSTANT && (answer = rule_fmul_over(match, v0, v1))) return answer;
        if (match->is_fast && (answer = rule_fdiv_mul(match, v0, v1))) return answer;
        break;
    case GlslSqrt:
        if (match->is_fast && (kind1 == GlslSqrt) && (answer = rule_root_squared(match, v0, v1))) return answer;
        break;
    case OpFNegate:
        if ((kind1 == OpFNegate) && (answer = rule_of_negs_FMul(match, v0, v1))) return answer;
        if (kind1 >= KIND_CONSTANT && (answer = rule_neg_by_FMul(match, v0, v1))) return answer;
        break;
    case OpSelect:
        if ((answer = rule_fmul_flag(match, v0, v1))) return answer;
        break;
    default: break;
    }
    return NO_INST;
}

static inline InstId match_FAdd(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1) {
    InstId answer;
    (void)kind0; (void)kind1;
    switch (kind1) {
    case KIND_MINUS_ZERO:
        if ((answer = rule_fadd_minus_zero(match, v0, v1))) return answer;
        break;
    case KIND_ZERO:
        if ((answer = rule_fadd_zero(match, v0, v1))) return answer;
        break;
    case OpFNegate:
        if ((answer = rule_fadd_neg(match, v0, v1))) return answer;
        break;
    default: break;
    }
    switch (kind0) {
    case OpFAdd:
        if (match->is_fast && kind1 >= KIND_CONSTANT && (answer = rule_fadd_to_add(match, v0, v1))) return answer;
        break;
    case OpFSub:
        if (match->is_fast && kind1 >= KIND_CONSTANT && (answer = rule_fadd_to_sub(match, v0, v1))) return answer;
        if (match->is_fast && kind1 >= KIND_CONSTANT && (answer = rule_fadd_to_rest(match, v0, v1))) return answer;
        if (match->is_fast && (answer = rule_fsub_add(match, v0, v1))) return answer;
        break;
    case OpFMul:
        if (match->is_fast && (kind1 == OpFMul) && (answer = rule_factor_FAdd(match, v0, v1))) return answer;
        if (match->is_fast && (answer = rule_fone_more(match, v0, v1))) return answer;
        break;
    default: break;
    }
    return NO_INST;
}

static inline InstId match_FSub(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1) {
    InstId answer;
    (void)kind0; (void)kind1;
    switch (kind1) {
    case OpFAdd:
        if (match->is_fast && kind0 >= KIND_CONSTANT && (answer = rule_frest_of_add(match, v0, v1))) return answer;
        break;
    case OpFSub:
        if (match->is_fast && kind0 >= KIND_CONSTANT && (answer = rule_frest_of_sub(match, v0, v1))) return answer;
        if (match->is_fast && kind0 >= KIND_CONSTANT && (answer = rule_frest_of_rest(match, v0, v1))) return answer;
        if (match->is_fast && (answer = rule_fsub_own_sub(match, v0, v1))) return answer;
        break;
    case GlslFloor:
        if (match->is_fast && (answer = rule_less_floor(match, v0, v1))) return answer;
        break;
    case KIND_ZERO:
        if ((answer = rule_fsub_zero(match, v0, v1))) return answer;
        break;
    case KIND_MINUS_ZERO:
        if ((answer = rule_fsub_minus_zero(match, v0, v1))) return answer;
        break;
    case OpFNegate:
        if ((answer = rule_fsub_neg(match, v0, v1))) return answer;
        break;
    default: break;
    }
    switch (kind0) {
    case OpFAdd:
        if (match->is_fast && kind1 >= KIND_CONSTANT && (answer = rule_fsub_from_add(match, v0, v1))) return answer;
        if (match->is_fast && (answer = rule_fadd_sub(match, v0, v1))) return answer;
        break;
    case OpFSub:
        if (match->is_fast && kind1 >= KIND_CONSTANT && (answer = rule_fsub_from_sub(match, v0, v1))) return answer;
        if (match->is_fast && kind1 >= KIND_CONSTANT && (answer = rule_fsub_from_rest(match, v0, v1))) return answer;
        break;
    case OpFMul:
        if (match->is_fast && (kind1 == OpFMul) && (answer = rule_factor_FSub(match, v0, v1))) return answer;
        break;
    case KIND_MINUS_ZERO:
        if ((answer = rule_fsub_from_minus(match, v0, v1))) return answer;
        break;
    case KIND_ZERO:
        if ((answer = rule_fsub_from_zero(match, v0, v1))) return answer;
        break;
    case OpFNegate:
        if (kind1 >= KIND_CONSTANT && (answer = rule_fsub_from_neg(match, v0, v1))) return answer;
        break;
    default: break;
    }
    if (v0 == v1 && (answer = rule_fsub_self(match, v0, v1))) return answer;
    return NO_INST;
}

static inline InstId match_FMix(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1, InstId v2, Kind kind2) {
    InstId answer;
    (void)kind0; (void)kind1; (void)kind2;
    switch (kind2) {
    case KIND_ZERO:
        if ((answer = rule_mix_none(match, v0, v1, v2))) return answer;
        break;
    case KIND_ONE:
        if ((answer = rule_mix_all(match, v0, v1, v2))) return answer;
        break;
    case OpSelect:
        if ((answer = rule_mix_by_flag(match, v0, v1, v2))) return answer;
        break;
    default: break;
    }
    switch (kind0) {
    case KIND_ZERO:
        if ((answer = rule_mix_from_zero(match, v0, v1, v2))) return answer;
        break;
    default: break;
    }
    if (match->is_fast && v0 == v1 && (answer = rule_mix_same(match, v0, v1, v2))) return answer;
    return NO_INST;
}

static inline InstId match_Sqrt(Match *match, InstId v0, Kind kind0) {
    InstId answer;
    (void)kind0;
    switch (kind0) {
    case OpFMul:
        if (match->is_fast && (answer = rule_root_of_square(match, v0))) return answer;
        break;
    default: break;
    }
    return NO_INST;
}

static inline InstId match_Pow(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1) {
    InstId answer;
    (void)kind0; (void)kind1;
    switch (kind1) {
    case KIND_ONE:
        if (match->is_fast && (answer = rule_power_one(match, v0, v1))) return answer;
        break;
    default: break;
    }
    if (match->is_fast && kind1 >= KIND_CONSTANT && (answer = rule_power_half(match, v0, v1))) return answer;
    if (match->is_fast && kind0 >= KIND_CONSTANT && (answer = rule_power_of_two(match, v0, v1))) return answer;
    return NO_INST;
}

static inline InstId match_Exp(Match *match, InstId v0, Kind kind0) {
    InstId answer;
    (void)kind0;
    switch (kind0) {
    case GlslLog:
        if (match->is_fast && (answer = rule_down_and_up_Exp(match, v0))) return answer;
        break;
    default: break;
    }
    return NO_INST;
}

static inline InstId match_Exp2(Match *match, InstId v0, Kind kind0) {
    InstId answer;
    (void)kind0;
    switch (kind0) {
    case GlslLog2:
        if (match->is_fast && (answer = rule_down_and_up_Exp2(match, v0))) return answer;
        break;
    default: break;
    }
    return NO_INST;
}

static inline InstId match_Log(Match *match, InstId v0, Kind kind0) {
    InstId answer;
    (void)kind0;
    switch (kind0) {
    case GlslExp:
        if (match->is_fast && (answer = rule_up_and_down_Exp(match, v0))) return answer;
        break;
    default: break;
    }
    return NO_INST;
}

static inline InstId match_Log2(Match *match, InstId v0, Kind kind0) {
    InstId answer;
    (void)kind0;
    switch (kind0) {
    case GlslExp2:
        if (match->is_fast && (answer = rule_up_and_down_Exp2(match, v0))) return answer;
        break;
    default: break;
    }
    return NO_INST;
}

static inline InstId match_FNegate(Match *match, InstId v0, Kind kind0) {
    InstId answer;
    (void)kind0;
    switch (kind0) {
    case OpFMul:
        if ((answer = rule_neg_of_FMul(match, v0))) return answer;
        if ((answer = rule_neg_of_neg_FMul(match, v0))) return answer;
        break;
    case OpFDiv:
        if ((answer = rule_neg_of_FDiv(match, v0))) return answer;
        if ((answer = rule_neg_of_neg_FDiv(match, v0))) return answer;
        if ((answer = rule_neg_over(match, v0))) return answer;
        break;
    case OpFNegate:
        if ((answer = rule_fneg_twice(match, v0))) return answer;
        break;
    case OpFSub:
        if ((answer = rule_fneg_sub(match, v0))) return answer;
        break;
    case OpFAdd:
        if ((answer = rule_fneg_add(match, v0))) return answer;
        break;
    default: break;
    }
    return NO_INST;
}

static inline InstId match_Fma(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1, InstId v2, Kind kind2) {
    InstId answer;
    (void)kind0; (void)kind1; (void)kind2;
    switch (kind2) {
    case KIND_ZERO:
        if ((answer = rule_fma_no_sum_00(match, v0, v1, v2))) return answer;
        break;
    case KIND_MINUS_ZERO:
        if ((answer = rule_fma_no_sum_Minus00(match, v0, v1, v2))) return answer;
        break;
    default: break;
    }
    switch (kind1) {
    case KIND_ZERO:
        if ((answer = rule_fma_zero_00(match, v0, v1, v2))) return answer;
        break;
    case KIND_MINUS_ZERO:
        if ((answer = rule_fma_zero_Minus00(match, v0, v1, v2))) return answer;
        break;
    case KIND_ONE:
        if ((answer = rule_fma_one(match, v0, v1, v2))) return answer;
        break;
    case KIND_MINUS_ONE:
        if ((answer = rule_fma_minus_one(match, v0, v1, v2))) return answer;
        break;
    default: break;
    }
    switch (kind0) {
    case OpFNegate:
        if ((kind1 == OpFNegate) && (answer = rule_fma_negs(match, v0, v1, v2))) return answer;
        if (kind1 >= KIND_CONSTANT && (answer = rule_fma_neg(match, v0, v1, v2))) return answer;
        break;
    default: break;
    }
    return NO_INST;
}

static inline InstId match_FAbs(Match *match, InstId v0, Kind kind0) {
    InstId answer;
    (void)kind0;
    switch (kind0) {
    case GlslFAbs:
        if ((answer = rule_fabs_twice(match, v0))) return answer;
        break;
    case OpFNegate:
        if ((answer = rule_fabs_of_neg(match, v0))) return answer;
        break;
    case OpFMul:
        if ((answer = rule_fabs_of_square(match, v0))) return answer;
        break;
    case OpConvertUToF:
        if ((answer = rule_fabs_of_unsigned(match, v0))) return answer;
        break;
    default: break;
    }
    return NO_INST;
}

static inline InstId match_FMax(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1) {
    InstId answer;
    (void)kind0; (void)kind1;
    switch (kind1) {
    case OpFNegate:
        if ((answer = rule_fmax_of_neg(match, v0, v1))) return answer;
        break;
    default: break;
    }
    switch (kind0) {
    case GlslFMax:
        if ((answer = rule_again_FMax(match, v0, v1))) return answer;
        if (kind1 >= KIND_CONSTANT && (answer = rule_bounds_meet_FMax(match, v0, v1))) return answer;
        break;
    case GlslFMin:
        if (kind1 >= KIND_CONSTANT && (answer = rule_fmin_then_max(match, v0, v1))) return answer;
        break;
    case GlslFClamp:
        if (kind1 >= KIND_CONSTANT && (answer = rule_fmax_of_clamp(match, v0, v1))) return answer;
        break;
    default: break;
    }
    if (v0 == v1 && (answer = rule_self_FMax(match, v0, v1))) return answer;
    return NO_INST;
}

static inline InstId match_FSign(Match *match, InstId v0, Kind kind0) {
    InstId answer;
    (void)kind0;
    switch (kind0) {
    case GlslFSign:
        if ((answer = rule_fsign_twice(match, v0))) return answer;
        break;
    default: break;
    }
    return NO_INST;
}

static inline InstId match_FMin(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1) {
    InstId answer;
    (void)kind0; (void)kind1;
    switch (kind0) {
    case GlslFMin:
        if ((answer = rule_again_FMin(match, v0, v1))) return answer;
        if (kind1 >= KIND_CONSTANT && (answer = rule_bounds_meet_FMin(match, v0, v1))) return answer;
        break;
    case GlslFMax:
        if (kind1 >= KIND_CONSTANT && (answer = rule_fmax_then_min(match, v0, v1))) return answer;
        break;
    case GlslFClamp:
        if (kind1 >= KIND_CONSTANT && (answer = rule_fmin_of_clamp(match, v0, v1))) return answer;
        break;
    default: break;
    }
    if (v0 == v1 && (answer = rule_self_FMin(match, v0, v1))) return answer;
    return NO_INST;
}

static inline InstId match_NMin(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1) {
    InstId answer;
    (void)kind0; (void)kind1;
    switch (kind0) {
    case GlslNMin:
        if ((answer = rule_again_NMin(match, v0, v1))) return answer;
        if (kind1 >= KIND_CONSTANT && (answer = rule_bounds_meet_NMin(match, v0, v1))) return answer;
        break;
    default: break;
    }
    if (v0 == v1 && (answer = rule_self_NMin(match, v0, v1))) return answer;
    return NO_INST;
}

static inline InstId match_NMax(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1) {
    InstId answer;
    (void)kind0; (void)kind1;
    switch (kind0) {
    case GlslNMax:
        if ((answer = rule_again_NMax(match, v0, v1))) return answer;
        if (kind1 >= KIND_CONSTANT && (answer = rule_bounds_meet_NMax(match, v0, v1))) return answer;
        break;
    default: break;
    }
    if (v0 == v1 && (answer = rule_self_NMax(match, v0, v1))) return answer;
    return NO_INST;
}

static inline InstId match_FClamp(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1, InstId v2, Kind kind2) {
    InstId answer;
    (void)kind0; (void)kind1; (void)kind2;
    switch (kind0) {
    case GlslFClamp:
        if (kind1 >= KIND_CONSTANT && kind2 >= KIND_CONSTANT && (answer = rule_fclamp_twice(match, v0, v1, v2))) return answer;
        break;
    case GlslFMax:
        if (kind1 >= KIND_CONSTANT && kind2 >= KIND_CONSTANT && (answer = rule_fclamp_of_max(match, v0, v1, v2))) return answer;
        break;
    default: break;
    }
    return NO_INST;
}

static inline InstId match_Floor(Match *match, InstId v0, Kind kind0) {
    InstId answer;
    (void)kind0;
    switch (kind0) {
    case GlslFloor:
        if ((answer = rule_round_twice_Floor(match, v0))) return answer;
        break;
    case OpConvertSToF:
        if ((answer = rule_of_signed_Floor(match, v0))) return answer;
        break;
    case OpConvertUToF:
        if ((answer = rule_of_unsigned_Floor(match, v0))) return answer;
        break;
    default: break;
    }
    return NO_INST;
}

static inline InstId match_Ceil(Match *match, InstId v0, Kind kind0) {
    InstId answer;
    (void)kind0;
    switch (kind0) {
    case GlslCeil:
        if ((answer = rule_round_twice_Ceil(match, v0))) return answer;
        break;
    case OpConvertSToF:
        if ((answer = rule_of_signed_Ceil(match, v0))) return answer;
        break;
    case OpConvertUToF:
        if ((answer = rule_of_unsigned_Ceil(match, v0))) return answer;
        break;
    default: break;
    }
    return NO_INST;
}

static inline InstId match_Trunc(Match *match, InstId v0, Kind kind0) {
    InstId answer;
    (void)kind0;
    switch (kind0) {
    case GlslTrunc:
        if ((answer = rule_round_twice_Trunc(match, v0))) return answer;
        break;
    case OpConvertSToF:
        if ((answer = rule_of_signed_Trunc(match, v0))) return answer;
        break;
    case OpConvertUToF:
        if ((answer = rule_of_unsigned_Trunc(match, v0))) return answer;
        break;
    default: break;
    }
    return NO_INST;
}

static inline InstId match_RoundEven(Match *match, InstId v0, Kind kind0) {
    InstId answer;
    (void)kind0;
    switch (kind0) {
    case GlslRoundEven:
        if ((answer = rule_round_twice_RoundEven(match, v0))) return answer;
        break;
    case OpConvertSToF:
        if ((answer = rule_of_signed_RoundEven(match, v0))) return answer;
        break;
    case OpConvertUToF:
        if ((answer = rule_of_unsigned_RoundEven(match, v0))) return answer;
        break;
    default: break;
    }
    return NO_INST;
}

static inline InstId match_ConvertFToS(Match *match, InstId v0, Kind kind0) {
    InstId answer;
    (void)kind0;
    switch (kind0) {
    case GlslTrunc:
        if ((answer = rule_truncated_ConvertFToS(match, v0))) return answer;
        break;
    default: break;
    }
    return NO_INST;
}

static inline InstId match_ConvertFToU(Match *match, InstId v0, Kind kind0) {
    InstId answer;
    (void)kind0;
    switch (kind0) {
    case GlslTrunc:
        if ((answer = rule_truncated_ConvertFToU(match, v0))) return answer;
        break;
    case GlslFloor:
        if ((answer = rule_floored(match, v0))) return answer;
        break;
    default: break;
    }
    return NO_INST;
}

static inline InstId match_IsNan(Match *match, InstId v0, Kind kind0) {
    InstId answer;
    (void)kind0;
    switch (kind0) {
    case OpFNegate:
        if ((answer = rule_of_neg_IsNan(match, v0))) return answer;
        break;
    case GlslFAbs:
        if ((answer = rule_of_abs_IsNan(match, v0))) return answer;
        break;
    default: break;
    }
    return NO_INST;
}

static inline InstId match_IsInf(Match *match, InstId v0, Kind kind0) {
    InstId answer;
    (void)kind0;
    switch (kind0) {
    case OpFNegate:
        if ((answer = rule_of_neg_IsInf(match, v0))) return answer;
        break;
    case GlslFAbs:
        if ((answer = rule_of_abs_IsInf(match, v0))) return answer;
        break;
    default: break;
    }
    return NO_INST;
}

static inline InstId match_FOrdLessThan(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1) {
    InstId answer;
    (void)kind0; (void)kind1;
    switch (kind0) {
    case OpFNegate:
        if ((kind1 == OpFNegate) && (answer = rule_both_negated_FOrdLessThan(match, v0, v1))) return answer;
        if (kind1 >= KIND_CONSTANT && (answer = rule_neg_left_FOrdLessThan(match, v0, v1))) return answer;
        break;
    default: break;
    }
    return NO_INST;
}

static inline InstId match_FOrdLessThanEqual(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1) {
    InstId answer;
    (void)kind0; (void)kind1;
    switch (kind0) {
    case OpFNegate:
        if ((kind1 == OpFNegate) && (answer = rule_both_negated_FOrdLessThanEqual(match, v0, v1))) return answer;
        if (kind1 >= KIND_CONSTANT && (answer = rule_neg_left_FOrdLessThanEqual(match, v0, v1))) return answer;
        break;
    default: break;
    }
    return NO_INST;
}

static inline InstId match_FOrdEqual(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1) {
    InstId answer;
    (void)kind0; (void)kind1;
    switch (kind0) {
    case OpFNegate:
        if ((kind1 == OpFNegate) && (answer = rule_both_negated_FOrdEqual(match, v0, v1))) return answer;
        if (kind1 >= KIND_CONSTANT && (answer = rule_neg_left_FOrdEqual(match, v0, v1))) return answer;
        break;
    default: break;
    }
    return NO_INST;
}

static inline InstId match_FUnordNotEqual(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1) {
    InstId answer;
    (void)kind0; (void)kind1;
    switch (kind0) {
    case OpFNegate:
        if ((kind1 == OpFNegate) && (answer = rule_both_negated_FUnordNotEqual(match, v0, v1))) return answer;
        if (kind1 >= KIND_CONSTANT && (answer = rule_neg_left_FUnordNotEqual(match, v0, v1))) return answer;
        break;
    default: break;
    }
    return NO_INST;
}

static inline InstId match_FOrdGreaterThan(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1) {
    InstId answer;
    (void)kind0; (void)kind1;
    switch (kind0) {
    case OpFNegate:
        if (kind1 >= KIND_CONSTANT && (answer = rule_neg_left_FOrdGreaterThan(match, v0, v1))) return answer;
        break;
    default: break;
    }
    return NO_INST;
}

static inline InstId match_FOrdGreaterThanEqual(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1) {
    InstId answer;
    (void)kind0; (void)kind1;
    switch (kind0) {
    case OpFNegate:
        if (kind1 >= KIND_CONSTANT && (answer = rule_neg_left_FOrdGreaterThanEqual(match, v0, v1))) return answer;
        break;
    default: break;
    }
    return NO_INST;
}

static inline InstId match_Select(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1, InstId v2, Kind kind2) {
    InstId answer;
    (void)kind0; (void)kind1; (void)kind2;
    switch (kind2) {
    case KIND_ZERO:
        if ((answer = rule_select_and(match, v0, v1, v2))) return answer;
        if ((kind0 == OpINotEqual) && kind1 >= KIND_CONSTANT && (answer = rule_bit_as_flag(match, v0, v1, v2))) return answer;
        break;
    case OpLogicalNot:
        if ((answer = rule_select_xnor(match, v0, v1, v2))) return answer;
        break;
    case OpSelect:
        if ((answer = rule_else_same_test(match, v0, v1, v2))) return answer;
        if ((answer = rule_else_same_then(match, v0, v1, v2))) return answer;
        break;
    default: break;
    }
    switch (kind1) {
    case KIND_ZERO:
        if ((kind2 == KIND_ONE) && (answer = rule_select_untruth(match, v0, v1, v2))) return answer;
        break;
    case KIND_ONE:
        if ((answer = rule_select_or(match, v0, v1, v2))) return answer;
        break;
    case OpLogicalNot:
        if ((answer = rule_select_xor(match, v0, v1, v2))) return answer;
        break;
    case OpSelect:
        if ((answer = rule_then_same_test(match, v0, v1, v2))) return answer;
        if ((answer = rule_then_same_else(match, v0, v1, v2))) return answer;
        break;
    case OpIAdd:
        if ((kind2 == OpIAdd) && (answer = rule_both_arms_IAdd(match, v0, v1, v2))) return answer;
        break;
    case OpISub:
        if ((kind2 == OpISub) && (answer = rule_both_arms_ISub(match, v0, v1, v2))) return answer;
        break;
    case OpIMul:
        if ((kind2 == OpIMul) && (answer = rule_both_arms_IMul(match, v0, v1, v2))) return answer;
        break;
    case OpBitwiseAnd:
        if ((kind2 == OpBitwiseAnd) && (answer = rule_both_arms_BitwiseAnd(match, v0, v1, v2))) return answer;
        break;
    case OpBitwiseOr:
        if ((kind2 == OpBitwiseOr) && (answer = rule_both_arms_BitwiseOr(match, v0, v1, v2))) return answer;
        break;
    case OpBitwiseXor:
        if ((kind2 == OpBitwiseXor) && (answer = rule_both_arms_BitwiseXor(match, v0, v1, v2))) return answer;
        break;
    case OpFAdd:
        if ((kind2 == OpFAdd) && (answer = rule_both_arms_FAdd(match, v0, v1, v2))) return answer;
        break;
    case OpFSub:
        if ((kind2 == OpFSub) && (answer = rule_both_arms_FSub(match, v0, v1, v2))) return answer;
        break;
    case OpFMul:
        if ((kind2 == OpFMul) && (answer = rule_both_arms_FMul(match, v0, v1, v2))) return answer;
        break;
    default: break;
    }
    switch (kind0) {
    case OpFOrdLessThan:
        if (kind2 >= KIND_CONSTANT && (answer = rule_select_nmin_FOrdLessThan(match, v0, v1, v2))) return answer;
        if (kind2 >= KIND_CONSTANT && (answer = rule_select_nmax_FOrdLessThan(match, v0, v1, v2))) return answer;
        if ((kind1 == OpFNegate) && (answer = rule_select_fabs_FOrdLessThan(match, v0, v1, v2))) return answer;
        if ((kind2 == OpFNegate) && (answer = rule_fabs_select_FOrdLessThan(match, v0, v1, v2))) return answer;
        if (match->is_fast && (answer = rule_select_fmin_FOrdLessThan(match, v0, v1, v2))) return answer;
        if (match->is_fast && (answer = rule_select_fmax_FOrdLessThan(match, v0, v1, v2))) return answer;
        break;
    case OpFOrdGreaterThan:
        if (kind2 >= KIND_CONSTANT && (answer = rule_select_nmin_FOrdLessThan(match, v0, v1, v2))) return answer;
        if (kind2 >= KIND_CONSTANT && (answer = rule_select_nmax_FOrdLessThan(match, v0, v1, v2))) return answer;
        if ((kind1 == OpFNegate) && (answer = rule_select_fabs_FOrdLessThan(match, v0, v1, v2))) return answer;
        if ((kind2 == OpFNegate) && (answer = rule_fabs_select_FOrdLessThan(match, v0, v1, v2))) return answer;
        if (match->is_fast && (answer = rule_select_fmin_FOrdLessThan(match, v0, v1, v2))) return answer;
        if (match->is_fast && (answer = rule_select_fmax_FOrdLessThan(match, v0, v1, v2))) return answer;
        break;
    case OpFOrdLessThanEqual:
        if (kind2 >= KIND_CONSTANT && (answer = rule_select_nmin_FOrdLessThanEqual(match, v0, v1, v2))) return answer;
        if (kind2 >= KIND_CONSTANT && (answer = rule_select_nmax_FOrdLessThanEqual(match, v0, v1, v2))) return answer;
        if ((kind1 == OpFNegate) && (answer = rule_select_fabs_FOrdLessThanEqual(match, v0, v1, v2))) return answer;
        if ((kind2 == OpFNegate) && (answer = rule_fabs_select_FOrdLessThanEqual(match, v0, v1, v2))) return answer;
        if (match->is_fast && (answer = rule_select_fmin_FOrdLessThanEqual(match, v0, v1, v2))) return answer;
        if (match->is_fast && (answer = rule_select_fmax_FOrdLessThanEqual(match, v0, v1, v2))) return answer;
        break;
    case OpFOrdGreaterThanEqual:
        if (kind2 >= KIND_CONSTANT && (answer = rule_select_nmin_FOrdLessThanEqual(match, v0, v1, v2))) return answer;
        if (kind2 >= KIND_CONSTANT && (answer = rule_select_nmax_FOrdLessThanEqual(match, v0, v1, v2))) return answer;
        if ((kind1 == OpFNegate) && (answer = rule_select_fabs_FOrdLessThanEqual(match, v0, v1, v2))) return answer;
        if ((kind2 == OpFNegate) && (answer = rule_fabs_select_FOrdLessThanEqual(match, v0, v1, v2))) return answer;
        if (match->is_fast && (answer = rule_select_fmin_FOrdLessThanEqual(match, v0, v1, v2))) return answer;
        if (match->is_fast && (answer = rule_select_fmax_FOrdLessThanEqual(match, v0, v1, v2))) return answer;
        break;
    case OpLogicalNot:
        if ((answer = rule_select_not(match, v0, v1, v2))) return answer;
        break;
    case OpIEqual:
        if ((answer = rule_select_equal(match, v0, v1, v2))) return answer;
        break;
    case OpINotEqual:
        if ((answer = rule_select_unequal(match, v0, v1, v2))) return answer;
        break;
    case OpULessThan:
        if ((answer = rule_select_min_ULessThan(match, v0, v1, v2))) return answer;
        if ((answer = rule_select_max_ULessThan(match, v0, v1, v2))) return answer;
        break;
    case OpUGreaterThan:
        if ((answer = rule_select_min_ULessThan(match, v0, v1, v2))) return answer;
        if ((answer = rule_select_max_ULessThan(match, v0, v1, v2))) return answer;
        break;
    case OpULessThanEqual:
        if ((answer = rule_select_min_ULessThanEqual(match, v0, v1, v2))) return answer;
        if ((answer = rule_select_max_ULessThanEqual(match, v0, v1, v2))) return answer;
        break;
    case OpUGreaterThanEqual:
        if ((answer = rule_select_min_ULessThanEqual(match, v0, v1, v2))) return answer;
        if ((answer = rule_select_max_ULessThanEqual(match, v0, v1, v2))) return answer;
        break;
    case OpSLessThan:
        if ((answer = rule_select_min_SLessThan(match, v0, v1, v2))) return answer;
        if ((answer = rule_select_max_SLessThan(match, v0, v1, v2))) return answer;
        if ((kind1 == OpSNegate) && (answer = rule_select_abs_SLessThan(match, v0, v1, v2))) return answer;
        if ((kind2 == OpSNegate) && (answer = rule_abs_select_SLessThan(match, v0, v1, v2))) return answer;
        if ((kind1 == OpISub) && (kind2 == OpISub) && (answer = rule_abs_of_sub_SLessThan(match, v0, v1, v2))) return answer;
        break;
    case OpSGreaterThan:
        if ((answer = rule_select_min_SLessThan(match, v0, v1, v2))) return answer;
        if ((answer = rule_select_max_SLessThan(match, v0, v1, v2))) return answer;
        if ((kind1 == OpSNegate) && (answer = rule_select_abs_SLessThan(match, v0, v1, v2))) return answer;
        if ((kind2 == OpSNegate) && (answer = rule_abs_select_SLessThan(match, v0, v1, v2))) return answer;
        if ((kind1 == OpISub) && (kind2 == OpISub) && (answer = rule_abs_of_sub_SLessThan(match, v0, v1, v2))) return answer;
        break;
    case OpSLessThanEqual:
        if ((answer = rule_select_min_SLessThanEqual(match, v0, v1, v2))) return answer;
        if ((answer = rule_select_max_SLessThanEqual(match, v0, v1, v2))) return answer;
        if ((kind1 == OpSNegate) && (answer = rule_select_abs_SLessThanEqual(match, v0, v1, v2))) return answer;
        if ((kind2 == OpSNegate) && (answer = rule_abs_select_SLessThanEqual(match, v0, v1, v2))) return answer;
        if ((kind1 == OpISub) && (kind2 == OpISub) && (answer = rule_abs_of_sub_SLessThanEqual(match, v0, v1, v2))) return answer;
        break;
    case OpSGreaterThanEqual:
        if ((answer = rule_select_min_SLessThanEqual(match, v0, v1, v2))) return answer;
        if ((answer = rule_select_max_SLessThanEqual(match, v0, v1, v2))) return answer;
        if ((kind1 == OpSNegate) && (answer = rule_select_abs_SLessThanEqual(match, v0, v1, v2))) return answer;
        if ((kind2 == OpSNegate) && (answer = rule_abs_select_SLessThanEqual(match, v0, v1, v2))) return answer;
        if ((kind1 == OpISub) && (kind2 == OpISub) && (answer = rule_abs_of_sub_SLessThanEqual(match, v0, v1, v2))) return answer;
        break;
    default: break;
    }
    if (v0 == v1 && (answer = rule_select_or_self(match, v0, v1, v2))) return answer;
    if (v0 == v2 && (answer = rule_select_and_self(match, v0, v1, v2))) return answer;
    return NO_INST;
}

static inline InstId match_LogicalNot(Match *match, InstId v0, Kind kind0) {
    InstId answer;
    (void)kind0;
    switch (kind0) {
    case OpLogicalNot:
        if ((answer = rule_not_twice(match, v0))) return answer;
        break;
    case OpLogicalAnd:
        if ((answer = rule_not_of_not_LogicalAnd(match, v0))) return answer;
        break;
    case OpLogicalOr:
        if ((answer = rule_not_of_not_LogicalOr(match, v0))) return answer;
        break;
    case OpLogicalEqual:
        if ((answer = rule_negated_LogicalEqual(match, v0))) return answer;
        break;
    case OpLogicalNotEqual:
        if ((answer = rule_negated_LogicalNotEqual(match, v0))) return answer;
        break;
    default: break;
    }
    return NO_INST;
}

static inline InstId match_LogicalEqual(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1) {
    InstId answer;
    (void)kind0; (void)kind1;
    switch (kind1) {
    case KIND_ONE:
        if ((answer = rule_unit_LogicalEqual(match, v0, v1))) return answer;
        break;
    case KIND_ZERO:
        if ((answer = rule_flip_LogicalEqual(match, v0, v1))) return answer;
        break;
    default: break;
    }
    switch (kind0) {
    case OpLogicalNot:
        if ((answer = rule_of_not_LogicalEqual(match, v0, v1))) return answer;
        break;
    case OpLogicalEqual:
        if ((answer = rule_cancel_LogicalEqual(match, v0, v1))) return answer;
        break;
    default: break;
    }
    if (v0 == v1 && (answer = rule_self_LogicalEqual(match, v0, v1))) return answer;
    return NO_INST;
}

static inline InstId match_LogicalNotEqual(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1) {
    InstId answer;
    (void)kind0; (void)kind1;
    switch (kind1) {
    case KIND_ZERO:
        if ((answer = rule_unit_LogicalNotEqual(match, v0, v1))) return answer;
        break;
    case KIND_ONE:
        if ((answer = rule_flip_LogicalNotEqual(match, v0, v1))) return answer;
        break;
    default: break;
    }
    switch (kind0) {
    case OpLogicalNot:
        if ((answer = rule_of_not_LogicalNotEqual(match, v0, v1))) return answer;
        break;
    case OpLogicalNotEqual:
        if ((answer = rule_cancel_LogicalNotEqual(match, v0, v1))) return answer;
        break;
    default: break;
    }
    if (v0 == v1 && (answer = rule_self_LogicalNotEqual(match, v0, v1))) return answer;
    return NO_INST;
}

static inline InstId match_UMin(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1) {
    InstId answer;
    (void)kind0; (void)kind1;
    switch (kind0) {
    case GlslUMin:
        if ((answer = rule_again_UMin(match, v0, v1))) return answer;
        if (kind1 >= KIND_CONSTANT && (answer = rule_bounds_meet_UMin(match, v0, v1))) return answer;
        break;
    case GlslUMax:
        if ((answer = rule_absorb_UMin(match, v0, v1))) return answer;
        if (kind1 >= KIND_CONSTANT && (answer = rule_max_then_min_UMin(match, v0, v1))) return answer;
        break;
    default: break;
    }
    if (v0 == v1 && (answer = rule_self_UMin(match, v0, v1))) return answer;
    return NO_INST;
}

static inline InstId match_UMax(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1) {
    InstId answer;
    (void)kind0; (void)kind1;
    switch (kind0) {
    case GlslUMax:
        if ((answer = rule_again_UMax(match, v0, v1))) return answer;
        if (kind1 >= KIND_CONSTANT && (answer = rule_bounds_meet_UMax(match, v0, v1))) return answer;
        break;
    case GlslUMin:
        if ((answer = rule_absorb_UMax(match, v0, v1))) return answer;
        if (kind1 >= KIND_CONSTANT && (answer = rule_min_then_max_UMin(match, v0, v1))) return answer;
        break;
    default: break;
    }
    if (v0 == v1 && (answer = rule_self_UMax(match, v0, v1))) return answer;
    return NO_INST;
}

static inline InstId match_SMin(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1) {
    InstId answer;
    (void)kind0; (void)kind1;
    switch (kind0) {
    case GlslSMin:
        if ((answer = rule_again_SMin(match, v0, v1))) return answer;
        if (kind1 >= KIND_CONSTANT && (answer = rule_bounds_meet_SMin(match, v0, v1))) return answer;
        break;
    case GlslSMax:
        if ((answer = rule_absorb_SMin(match, v0, v1))) return answer;
        if (kind1 >= KIND_CONSTANT && (answer = rule_max_then_min_SMin(match, v0, v1))) return answer;
        break;
    default: break;
    }
    if (v0 == v1 && (answer = rule_self_SMin(match, v0, v1))) return answer;
    return NO_INST;
}

static inline InstId match_SMax(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1) {
    InstId answer;
    (void)kind0; (void)kind1;
    switch (kind1) {
    case OpSNegate:
        if ((answer = rule_max_of_neg(match, v0, v1))) return answer;
        break;
    default: break;
    }
    switch (kind0) {
    case GlslSMax:
        if ((answer = rule_again_SMax(match, v0, v1))) return answer;
        if (kind1 >= KIND_CONSTANT && (answer = rule_bounds_meet_SMax(match, v0, v1))) return answer;
        break;
    case GlslSMin:
        if ((answer = rule_absorb_SMax(match, v0, v1))) return answer;
        if (kind1 >= KIND_CONSTANT && (answer = rule_min_then_max_SMin(match, v0, v1))) return answer;
        break;
    default: break;
    }
    if (v0 == v1 && (answer = rule_self_SMax(match, v0, v1))) return answer;
    return NO_INST;
}

static inline InstId match_UClamp(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1, InstId v2, Kind kind2) {
    InstId answer;
    (void)kind0; (void)kind1; (void)kind2;
    switch (kind1) {
    case KIND_ZERO:
        if ((answer = rule_clamp_from_zero(match, v0, v1, v2))) return answer;
        break;
    default: break;
    }
    switch (kind0) {
    case GlslUClamp:
        if ((answer = rule_clamp_twice_UMin(match, v0, v1, v2))) return answer;
        break;
    default: break;
    }
    if (v1 == v2 && (answer = rule_clamp_shut_UMin(match, v0, v1, v2))) return answer;
    return NO_INST;
}

static inline InstId match_SClamp(Match *match, InstId v0, Kind kind0, InstId v1, Kind kind1, InstId v2, Kind kind2) {
    InstId answer;
    (void)kind0; (void)kind1; (void)kind2;
    switch (kind0) {
    case GlslSClamp:
        if ((answer = rule_clamp_twice_SMin(match, v0, v1, v2))) return answer;
        break;
    default: break;
    }
    if (v1 == v2 && (answer = rule_clamp_shut_SMin(match, v0, v1, v2))) return answer;
    return NO_INST;
}

static inline InstId match_SAbs(Match *match, InstId v0, Kind kind0) {
    InstId answer;
    (void)kind0;
    switch (kind0) {
    case GlslSAbs:
        if ((answer = rule_abs_twice(match, v0))) return answer;
        break;
    case OpSNegate:
        if ((answer = rule_abs_of_neg(match, v0))) return answer;
        break;
    default: break;
    }
    return NO_INST;
}

static inline InstId match_SSign(Match *match, InstId v0, Kind kind0) {
    InstId answer;
    (void)kind0;
    switch (kind0) {
    case GlslSSign:
        if ((answer = rule_sign_twice(match, v0))) return answer;
        break;
    default: break;
    }
    return NO_INST;
}

static InstId enter_IAdd(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId answer = NO_INST;
    if (!answer) answer = match_IAdd(match, v0, kind0, v1, kind1);
    if (!answer) answer = match_IAdd(match, v1, kind1, v0, kind0);
    return answer;
}

static InstId enter_ISub(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId answer = NO_INST;
    if (!answer) answer = match_ISub(match, v0, kind0, v1, kind1);
    return answer;
}

static InstId enter_IMul(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId answer = NO_INST;
    if (!answer) answer = match_IMul(match, v0, kind0, v1, kind1);
    if (!answer) answer = match_IMul(match, v1, kind1, v0, kind0);
    return answer;
}

static InstId enter_SNegate(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId answer = NO_INST;
    if (!answer) answer = match_SNegate(match, v0, kind0);
    return answer;
}

static InstId enter_Not(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId answer = NO_INST;
    if (!answer) answer = match_Not(match, v0, kind0);
    return answer;
}

static InstId enter_ShiftLeftLogical(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId answer = NO_INST;
    if (!answer) answer = match_ShiftLeftLogical(match, v0, kind0, v1, kind1);
    return answer;
}

static InstId enter_BitwiseAnd(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId answer = NO_INST;
    if (!answer) answer = match_BitwiseAnd(match, v0, kind0, v1, kind1);
    if (!answer) answer = match_BitwiseAnd(match, v1, kind1, v0, kind0);
    return answer;
}

static InstId enter_BitwiseOr(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId answer = NO_INST;
    if (!answer) answer = match_BitwiseOr(match, v0, kind0, v1, kind1);
    if (!answer) answer = match_BitwiseOr(match, v1, kind1, v0, kind0);
    return answer;
}

static InstId enter_BitwiseXor(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId answer = NO_INST;
    if (!answer) answer = match_BitwiseXor(match, v0, kind0, v1, kind1);
    if (!answer) answer = match_BitwiseXor(match, v1, kind1, v0, kind0);
    return answer;
}

static InstId enter_BitReverse(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId answer = NO_INST;
    if (!answer) answer = match_BitReverse(match, v0, kind0);
    return answer;
}

static InstId enter_ShiftRightLogical(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId answer = NO_INST;
    if (!answer) answer = match_ShiftRightLogical(match, v0, kind0, v1, kind1);
    return answer;
}

static InstId enter_ShiftRightArithmetic(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId answer = NO_INST;
    if (!answer) answer = match_ShiftRightArithmetic(match, v0, kind0, v1, kind1);
    return answer;
}

static InstId enter_IEqual(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId answer = NO_INST;
    if (!answer) answer = match_IEqual(match, v0, kind0, v1, kind1);
    if (!answer) answer = match_IEqual(match, v1, kind1, v0, kind0);
    return answer;
}

static InstId enter_INotEqual(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId answer = NO_INST;
    if (!answer) answer = match_INotEqual(match, v0, kind0, v1, kind1);
    if (!answer) answer = match_INotEqual(match, v1, kind1, v0, kind0);
    return answer;
}

static InstId enter_ULessThan(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId answer = NO_INST;
    if (!answer) answer = match_ULessThan(match, v0, kind0, v1, kind1);
    return answer;
}

static InstId enter_UGreaterThan(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId answer = NO_INST;
    if (!answer) answer = match_ULessThan(match, v1, kind1, v0, kind0);
    return answer;
}

static InstId enter_ULessThanEqual(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId answer = NO_INST;
    if (!answer) answer = match_ULessThanEqual(match, v0, kind0, v1, kind1);
    if (!answer) answer = match_UGreaterThanEqual(match, v1, kind1, v0, kind0);
    return answer;
}

static InstId enter_UGreaterThanEqual(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId answer = NO_INST;
    if (!answer) answer = match_UGreaterThanEqual(match, v0, kind0, v1, kind1);
    if (!answer) answer = match_ULessThanEqual(match, v1, kind1, v0, kind0);
    return answer;
}

static InstId enter_SLessThan(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId answer = NO_INST;
    if (!answer) answer = match_SLessThan(match, v0, kind0, v1, kind1);
    return answer;
}

static InstId enter_SGreaterThan(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId answer = NO_INST;
    if (!answer) answer = match_SLessThan(match, v1, kind1, v0, kind0);
    return answer;
}

static InstId enter_SLessThanEqual(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId answer = NO_INST;
    if (!answer) answer = match_SLessThanEqual(match, v0, kind0, v1, kind1);
    return answer;
}

static InstId enter_SGreaterThanEqual(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId answer = NO_INST;
    if (!answer) answer = match_SLessThanEqual(match, v1, kind1, v0, kind0);
    return answer;
}

static InstId enter_LogicalAnd(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId answer = NO_INST;
    if (!answer) answer = match_LogicalAnd(match, v0, kind0, v1, kind1);
    if (!answer) answer = match_LogicalAnd(match, v1, kind1, v0, kind0);
    return answer;
}

static InstId enter_LogicalOr(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId answer = NO_INST;
    if (!answer) answer = match_LogicalOr(match, v0, kind0, v1, kind1);
    if (!answer) answer = match_LogicalOr(match, v1, kind1, v0, kind0);
    return answer;
}

static InstId enter_UDiv(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId answer = NO_INST;
    if (!answer) answer = match_UDiv(match, v0, kind0, v1, kind1);
    return answer;
}

static InstId enter_SDiv(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId answer = NO_INST;
    if (!answer) answer = match_SDiv(match, v0, kind0, v1, kind1);
    return answer;
}

static InstId enter_UMod(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId answer = NO_INST;
    if (!answer) answer = match_UMod(match, v0, kind0, v1, kind1);
    return answer;
}

static InstId enter_SRem(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId answer = NO_INST;
    if (!answer) answer = match_SRem(match, v0, kind0, v1, kind1);
    return answer;
}

static InstId enter_SMod(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId answer = NO_INST;
    if (!answer) answer = match_SMod(match, v0, kind0, v1, kind1);
    return answer;
}

static InstId enter_FDiv(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId answer = NO_INST;
    if (!answer) answer = match_FDiv(match, v0, kind0, v1, kind1);
    return answer;
}

static InstId enter_FMul(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId answer = NO_INST;
    if (!answer) answer = match_FMul(match, v0, kind0, v1, kind1);
    if (!answer) answer = match_FMul(match, v1, kind1, v0, kind0);
    return answer;
}

static InstId enter_FAdd(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId answer = NO_INST;
    if (!answer) answer = match_FAdd(match, v0, kind0, v1, kind1);
    if (!answer) answer = match_FAdd(match, v1, kind1, v0, kind0);
    return answer;
}

static InstId enter_FSub(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId answer = NO_INST;
    if (!answer) answer = match_FSub(match, v0, kind0, v1, kind1);
    return answer;
}

static InstId enter_FMix(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId v2 = operand_of(match->module, root, 2);
    Kind kind2 = kind_of(match->module, v2);
    InstId answer = NO_INST;
    if (!answer) answer = match_FMix(match, v0, kind0, v1, kind1, v2, kind2);
    return answer;
}

static InstId enter_Sqrt(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId answer = NO_INST;
    if (!answer) answer = match_Sqrt(match, v0, kind0);
    return answer;
}

static InstId enter_Pow(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId answer = NO_INST;
    if (!answer) answer = match_Pow(match, v0, kind0, v1, kind1);
    return answer;
}

static InstId enter_Exp(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId answer = NO_INST;
    if (!answer) answer = match_Exp(match, v0, kind0);
    return answer;
}

static InstId enter_Exp2(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId answer = NO_INST;
    if (!answer) answer = match_Exp2(match, v0, kind0);
    return answer;
}

static InstId enter_Log(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId answer = NO_INST;
    if (!answer) answer = match_Log(match, v0, kind0);
    return answer;
}

static InstId enter_Log2(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId answer = NO_INST;
    if (!answer) answer = match_Log2(match, v0, kind0);
    return answer;
}

static InstId enter_FNegate(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId answer = NO_INST;
    if (!answer) answer = match_FNegate(match, v0, kind0);
    return answer;
}

static InstId enter_Fma(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId v2 = operand_of(match->module, root, 2);
    Kind kind2 = kind_of(match->module, v2);
    InstId answer = NO_INST;
    if (!answer) answer = match_Fma(match, v0, kind0, v1, kind1, v2, kind2);
    if (!answer) answer = match_Fma(match, v1, kind1, v0, kind0, v2, kind2);
    return answer;
}

static InstId enter_FAbs(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId answer = NO_INST;
    if (!answer) answer = match_FAbs(match, v0, kind0);
    return answer;
}

static InstId enter_FMax(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId answer = NO_INST;
    if (!answer) answer = match_FMax(match, v0, kind0, v1, kind1);
    return answer;
}

static InstId enter_FSign(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId answer = NO_INST;
    if (!answer) answer = match_FSign(match, v0, kind0);
    return answer;
}

static InstId enter_FMin(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId answer = NO_INST;
    if (!answer) answer = match_FMin(match, v0, kind0, v1, kind1);
    return answer;
}

static InstId enter_NMin(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId answer = NO_INST;
    if (!answer) answer = match_NMin(match, v0, kind0, v1, kind1);
    return answer;
}

static InstId enter_NMax(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId answer = NO_INST;
    if (!answer) answer = match_NMax(match, v0, kind0, v1, kind1);
    return answer;
}

static InstId enter_FClamp(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId v2 = operand_of(match->module, root, 2);
    Kind kind2 = kind_of(match->module, v2);
    InstId answer = NO_INST;
    if (!answer) answer = match_FClamp(match, v0, kind0, v1, kind1, v2, kind2);
    return answer;
}

static InstId enter_Floor(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId answer = NO_INST;
    if (!answer) answer = match_Floor(match, v0, kind0);
    return answer;
}

static InstId enter_Ceil(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId answer = NO_INST;
    if (!answer) answer = match_Ceil(match, v0, kind0);
    return answer;
}

static InstId enter_Trunc(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId answer = NO_INST;
    if (!answer) answer = match_Trunc(match, v0, kind0);
    return answer;
}

static InstId enter_RoundEven(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId answer = NO_INST;
    if (!answer) answer = match_RoundEven(match, v0, kind0);
    return answer;
}

static InstId enter_ConvertFToS(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId answer = NO_INST;
    if (!answer) answer = match_ConvertFToS(match, v0, kind0);
    return answer;
}

static InstId enter_ConvertFToU(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId answer = NO_INST;
    if (!answer) answer = match_ConvertFToU(match, v0, kind0);
    return answer;
}

static InstId enter_IsNan(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId answer = NO_INST;
    if (!answer) answer = match_IsNan(match, v0, kind0);
    return answer;
}

static InstId enter_IsInf(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId answer = NO_INST;
    if (!answer) answer = match_IsInf(match, v0, kind0);
    return answer;
}

static InstId enter_FOrdLessThan(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId answer = NO_INST;
    if (!answer) answer = match_FOrdLessThan(match, v0, kind0, v1, kind1);
    if (!answer) answer = match_FOrdGreaterThan(match, v1, kind1, v0, kind0);
    return answer;
}

static InstId enter_FOrdGreaterThan(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId answer = NO_INST;
    if (!answer) answer = match_FOrdGreaterThan(match, v0, kind0, v1, kind1);
    if (!answer) answer = match_FOrdLessThan(match, v1, kind1, v0, kind0);
    return answer;
}

static InstId enter_FOrdLessThanEqual(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId answer = NO_INST;
    if (!answer) answer = match_FOrdLessThanEqual(match, v0, kind0, v1, kind1);
    if (!answer) answer = match_FOrdGreaterThanEqual(match, v1, kind1, v0, kind0);
    return answer;
}

static InstId enter_FOrdGreaterThanEqual(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId answer = NO_INST;
    if (!answer) answer = match_FOrdGreaterThanEqual(match, v0, kind0, v1, kind1);
    if (!answer) answer = match_FOrdLessThanEqual(match, v1, kind1, v0, kind0);
    return answer;
}

static InstId enter_FOrdEqual(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId answer = NO_INST;
    if (!answer) answer = match_FOrdEqual(match, v0, kind0, v1, kind1);
    if (!answer) answer = match_FOrdEqual(match, v1, kind1, v0, kind0);
    return answer;
}

static InstId enter_FUnordNotEqual(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId answer = NO_INST;
    if (!answer) answer = match_FUnordNotEqual(match, v0, kind0, v1, kind1);
    if (!answer) answer = match_FUnordNotEqual(match, v1, kind1, v0, kind0);
    return answer;
}

static InstId enter_Select(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId v2 = operand_of(match->module, root, 2);
    Kind kind2 = kind_of(match->module, v2);
    InstId answer = NO_INST;
    if (!answer) answer = match_Select(match, v0, kind0, v1, kind1, v2, kind2);
    return answer;
}

static InstId enter_LogicalNot(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId answer = NO_INST;
    if (!answer) answer = match_LogicalNot(match, v0, kind0);
    return answer;
}

static InstId enter_LogicalEqual(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId answer = NO_INST;
    if (!answer) answer = match_LogicalEqual(match, v0, kind0, v1, kind1);
    if (!answer) answer = match_LogicalEqual(match, v1, kind1, v0, kind0);
    return answer;
}

static InstId enter_LogicalNotEqual(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId answer = NO_INST;
    if (!answer) answer = match_LogicalNotEqual(match, v0, kind0, v1, kind1);
    if (!answer) answer = match_LogicalNotEqual(match, v1, kind1, v0, kind0);
    return answer;
}

static InstId enter_UMin(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId answer = NO_INST;
    if (!answer) answer = match_UMin(match, v0, kind0, v1, kind1);
    if (!answer) answer = match_UMin(match, v1, kind1, v0, kind0);
    return answer;
}

static InstId enter_UMax(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId answer = NO_INST;
    if (!answer) answer = match_UMax(match, v0, kind0, v1, kind1);
    if (!answer) answer = match_UMax(match, v1, kind1, v0, kind0);
    return answer;
}

static InstId enter_SMin(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId answer = NO_INST;
    if (!answer) answer = match_SMin(match, v0, kind0, v1, kind1);
    if (!answer) answer = match_SMin(match, v1, kind1, v0, kind0);
    return answer;
}

static InstId enter_SMax(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId answer = NO_INST;
    if (!answer) answer = match_SMax(match, v0, kind0, v1, kind1);
    if (!answer) answer = match_SMax(match, v1, kind1, v0, kind0);
    return answer;
}

static InstId enter_UClamp(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId v2 = operand_of(match->module, root, 2);
    Kind kind2 = kind_of(match->module, v2);
    InstId answer = NO_INST;
    if (!answer) answer = match_UClamp(match, v0, kind0, v1, kind1, v2, kind2);
    return answer;
}

static InstId enter_SClamp(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId v1 = operand_of(match->module, root, 1);
    Kind kind1 = kind_of(match->module, v1);
    InstId v2 = operand_of(match->module, root, 2);
    Kind kind2 = kind_of(match->module, v2);
    InstId answer = NO_INST;
    if (!answer) answer = match_SClamp(match, v0, kind0, v1, kind1, v2, kind2);
    return answer;
}

static InstId enter_SAbs(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId answer = NO_INST;
    if (!answer) answer = match_SAbs(match, v0, kind0);
    return answer;
}

static InstId enter_SSign(Match *match, const Inst *root) {
    InstId v0 = operand_of(match->module, root, 0);
    Kind kind0 = kind_of(match->module, v0);
    InstId answer = NO_INST;
    if (!answer) answer = match_SSign(match, v0, kind0);
    return answer;
}

Matcher *const RULE_MATCHERS[OPCODE_COUNT] = {
    [OpIAdd] = enter_IAdd,
    [OpISub] = enter_ISub,
    [OpIMul] = enter_IMul,
    [OpSNegate] = enter_SNegate,
    [OpNot] = enter_Not,
    [OpShiftLeftLogical] = enter_ShiftLeftLogical,
    [OpBitwiseAnd] = enter_BitwiseAnd,
    [OpBitwiseOr] = enter_BitwiseOr,
    [OpBitwiseXor] = enter_BitwiseXor,
    [OpBitReverse] = enter_BitReverse,
    [OpShiftRightLogical] = enter_ShiftRightLogical,
    [OpShiftRightArithmetic] = enter_ShiftRightArithmetic,
    [OpIEqual] = enter_IEqual,
    [OpINotEqual] = enter_INotEqual,
    [OpULessThan] = enter_ULessThan,
    [OpUGreaterThan] = enter_UGreaterThan,
    [OpULessThanEqual] = enter_ULessThanEqual,
    [OpUGreaterThanEqual] = enter_UGreaterThanEqual,
    [OpSLessThan] = enter_SLessThan,
    [OpSGreaterThan] = enter_SGreaterThan,
    [OpSLessThanEqual] = enter_SLessThanEqual,
    [OpSGreaterThanEqual] = enter_SGreaterThanEqual,
    [OpLogicalAnd] = enter_LogicalAnd,
    [OpLogicalOr] = enter_LogicalOr,
    [OpUDiv] = enter_UDiv,
    [OpSDiv] = enter_SDiv,
    [OpUMod] = enter_UMod,
    [OpSRem] = enter_SRem,
    [OpSMod] = enter_SMod,
    [OpFDiv] = enter_FDiv,
    [OpFMul] = enter_FMul,
    [OpFAdd] = enter_FAdd,
    [OpFSub] = enter_FSub,
    [GlslFMix] = enter_FMix,
    [GlslSqrt] = enter_Sqrt,
    [GlslPow] = enter_Pow,
    [GlslExp] = enter_Exp,
    [GlslExp2] = enter_Exp2,
    [GlslLog] = enter_Log,
    [GlslLog2] = enter_Log2,
    [OpFNegate] = enter_FNegate,
    [GlslFma] = enter_Fma,
    [GlslFAbs] = enter_FAbs,
    [GlslFMax] = enter_FMax,
    [GlslFSign] = enter_FSign,
    [GlslFMin] = enter_FMin,
    [GlslNMin] = enter_NMin,
    [GlslNMax] = enter_NMax,
    [GlslFClamp] = enter_FClamp,
    [GlslFloor] = enter_Floor,
    [GlslCeil] = enter_Ceil,
    [GlslTrunc] = enter_Trunc,
    [GlslRoundEven] = enter_RoundEven,
    [OpConvertFToS] = enter_ConvertFToS,
    [OpConvertFToU] = enter_ConvertFToU,
    [OpIsNan] = enter_IsNan,
    [OpIsInf] = enter_IsInf,
    [OpFOrdLessThan] = enter_FOrdLessThan,
    [OpFOrdGreaterThan] = enter_FOrdGreaterThan,
    [OpFOrdLessThanEqual] = enter_FOrdLessThanEqual,
    [OpFOrdGreaterThanEqual] = enter_FOrdGreaterThanEqual,
    [OpFOrdEqual] = enter_FOrdEqual,
    [OpFUnordNotEqual] = enter_FUnordNotEqual,
    [OpSelect] = enter_Select,
    [OpLogicalNot] = enter_LogicalNot,
    [OpLogicalEqual] = enter_LogicalEqual,
    [OpLogicalNotEqual] = enter_LogicalNotEqual,
    [GlslUMin] = enter_UMin,
    [GlslUMax] = enter_UMax,
    [GlslSMin] = enter_SMin,
    [GlslSMax] = enter_SMax,
    [GlslUClamp] = enter_UClamp,
    [GlslSClamp] = enter_SClamp,
    [GlslSAbs] = enter_SAbs,
    [GlslSSign] = enter_SSign,
};
