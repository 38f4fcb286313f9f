/* What the generated rules, and the folds in plain C, share: telling operands apart, asking whether a rewrite
 * is allowed and pays, and making it.
 *
 * A fold first matches, changing nothing. Then it calls commit_match() with the instructions that it has
 * looked through, and if that agrees, it builds its parts and ends with REWRITE_ROOT() or replace_root().
 */
#ifndef HONE_REDUCE_MATCH_H
#define HONE_REDUCE_MATCH_H

#include "analysis/module/float_mode.h"
#include "reduce/reducer.h"

/* One serves a whole sweep. */
typedef struct Match {
    Reduction *reduction;
    Module *module;
    InstId root;
    uint32_t lanes; /* of the root */
    uint32_t rule;  /* the index of the last rule that matched, for tests */
    bool is_fast;   /* if not, no rule that takes --fast-math is tried */
} Match;

static inline Match new_match(Reduction *reduction) {
    Module *module = reduction->module;
    return (Match){
        .reduction = reduction, .module = module, .is_fast = module->settings.float_mode == FLOAT_FAST};
}

static inline void begin_match(Match *match, InstId root) {
    match->root = root;
    match->lanes = type_of(match->module, root)->lanes;
}

typedef InstId Matcher(Match *match, const Inst *root);

/* The rules of the .rules files; null for an opcode that has none. */
extern Matcher *const RULE_MATCHERS[OPCODE_COUNT];

/* An opcode, or one of these for a constant whose every lane is known. False is zero and true is one. */
typedef uint32_t Kind;
enum { KIND_CONSTANT = OPCODE_COUNT, KIND_ZERO, KIND_MINUS_ZERO, KIND_ONE, KIND_MINUS_ONE };

Kind kind_of_constant(const Module *module, InstId id);

static inline Kind kind_of(const Module *module, InstId id) {
    return is_constant(module, id) ? kind_of_constant(module, id) : (Kind)opcode_of(module, id);
}

/* Apart from signedness. */
bool is_same_value(const Module *module, InstId a, InstId b);

/* Does a value go when this user goes, and could its work be done there without moving into a loop? */
static inline bool dies_with(const Module *module, InstId value, InstId user) {
    return use_count(module, value) <= 1 &&
           block_at(module, block_of(module, value))->loop == block_at(module, block_of(module, user))->loop;
}

#define ID_LIST(...) (const InstId[]){__VA_ARGS__}, (uint32_t)COUNT_OF(((const InstId[]){__VA_ARGS__}))

/* Do these instructions, the root among them, allow the rewrite? If so, what is made from here on is relaxed
 * only if all of them are, and precise if any is. */
bool commit_match(Match *match, FloatFreedoms needed, const InstId *matched, uint32_t count);
#define COMMIT_MATCH(match, needed, ...) commit_match(match, needed, ID_LIST(__VA_ARGS__))

InstId build_part(Match *match, Opcode opcode, TypeId type, const InstId *operands, uint32_t count);
#define BUILD_PART(match, opcode, type, ...) build_part(match, opcode, type, ID_LIST(__VA_ARGS__))

/* These give the reducer's answer. The root no longer promises not to wrap. */
InstId rewrite_root(Match *match, Opcode opcode, const InstId *operands, uint32_t count);
#define REWRITE_ROOT(match, opcode, ...) rewrite_root(match, opcode, ID_LIST(__VA_ARGS__))
/* Casts the value if it differs from the root in signedness. */
InstId replace_root(Match *match, InstId value);

#endif
