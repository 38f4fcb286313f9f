/* The one owner of what is remembered about a function from pass to pass: which instructions are dirty, and
 * which analyses are still valid. Nothing else writes Freshness, Inst.dirty or Block.is_clean_loop.
 *
 * All of it only saves time. In reference mode every answer here is "dirty" or "not valid", so each pass
 * works from scratch, and the tests compare the two modes.
 */
#ifndef HONE_IR_CORE_DIRTY_H
#define HONE_IR_CORE_DIRTY_H

#include "ir/core/module.h"

static inline bool takes_shortcuts(const Module *module) { return !module->settings.is_reference_mode; }

/* ---- Analyses ---- */

/* Each is built when a pass first asks for it, by the require_ function in the header that is named. */
typedef uint32_t Analyses;

enum {
    ANALYSIS_CFG = 1 << 0,       /* order, constructs and dominators: update_cfg() in ir/cfg/cfg.h */
    ANALYSIS_MOTION = 1 << 1,    /* analysis/motion/block_facts.h */
    ANALYSIS_ALIASES = 1 << 2,   /* the variables that escape: analysis/memory/alias.h */
    ANALYSIS_NAN_TESTS = 1 << 3, /* analysis/module/nan_tests.h */

    /* These describe the CFG as of its last update, and go with the next. No pass has to vouch for them. */
    ANALYSES_OF_CFG = ANALYSIS_CFG | ANALYSIS_MOTION,
    ALL_ANALYSES = ANALYSES_OF_CFG | ANALYSIS_ALIASES | ANALYSIS_NAN_TESTS
};

static inline bool is_valid(const Function *function, Analyses analysis) {
    return function->freshness.valid & analysis;
}

/* For a require_ function: says that the running pass uses the analysis. Returns whether it has to be built,
 * and takes it that it then is. */
static inline bool must_build(Function *function, Analyses analysis) {
    Freshness *freshness = &function->freshness;
    bool is_stale = !(freshness->valid & analysis);
    freshness->valid |= analysis;
    freshness->used |= analysis;
    return is_stale;
}

/* What has been used since the last call, which then counts from `already`. */
static inline Analyses exchange_used_analyses(Function *function, Analyses already) {
    Analyses used = function->freshness.used;
    function->freshness.used = already;
    return used;
}

static inline void note_cfg_edit(Function *function) { function->freshness.valid &= ~(Analyses)ANALYSIS_CFG; }

static inline void note_cfg_update(Function *function) {
    function->freshness.valid = (function->freshness.valid & ~(Analyses)ANALYSES_OF_CFG) | ANALYSIS_CFG;
}

/* After a pass over the function. One that has changed nothing has preserved all. */
static inline void keep_analyses(Function *function, Analyses preserved) {
    function->freshness.valid &=
        takes_shortcuts(function->module) ? preserved | ANALYSES_OF_CFG : ANALYSIS_CFG;
}

/* What types and decorations say about a variable or a pointer: a side table that lasts from pass to pass. */
static inline IdMap *declaration_facts(const Module *module) { return module->cached.declaration_facts; }
static inline EntryFacts *entry_facts(const Module *module) { return module->cached.entry_facts; }
/* Forgets both. */
void forget_declaration_facts(Module *module);

/* A pass over the module may edit declarations, so each pass that it runs forgets their facts first. Where
 * that is once for each function, it should turn this off and forget them itself. Returns what was set. */
static inline bool allow_declaration_edits(Module *module, bool is_allowed) {
    bool was_allowed = module->cached.declarations_may_change;
    module->cached.declarations_may_change = is_allowed;
    return was_allowed;
}

static inline bool may_declarations_change(const Module *module) {
    return module->cached.declarations_may_change;
}

/* Of the whole module: have all its functions been searched for NaN tests? Takes it that they then are. */
static inline bool must_search_all_functions(Module *module) {
    bool is_stale = !module->cached.knows_nan_tests;
    module->cached.knows_nan_tests = true;
    return is_stale;
}

/* Of all functions, but for the CFG. */
void forget_analyses(Module *module);
/* And marks all dirty. For a pass over the module: what it does to globals and settings marks no instruction.
 */
void forget_everything(Module *module);

/* ---- Opcodes. The module remembers each that one of its functions has ever held. ---- */

static inline void note_opcode(Module *module, Opcode opcode) { module->has_held[opcode] = true; }

/* The list ends with OpNop. */
static inline bool may_hold_any(const Module *module, const Opcode *opcodes) {
    for (; *opcodes != OpNop; opcodes++)
        if (module->has_held[*opcodes]) return true;
    return !takes_shortcuts(module);
}

/* ---- Instructions ----
 *
 * An edit marks an instruction dirty. The reducer's next sweep revisits it and its users, up to DIRTY_REACH
 * steps away, since no rule looks deeper. The mark is a mask. Its upper half is for the next sweep. Its lower
 * half is what the present sweep hands on to users, one bit shorter at each step. */

enum { DIRTY_REACH = 4, DIRTY_IN_THIS_SWEEP = (1 << DIRTY_REACH) - 1, JUST_EDITED = UINT8_MAX };

static inline void mark_dirty(Inst *inst) { inst->dirty = JUST_EDITED; }
static inline void mark_clean(Inst *inst) { inst->dirty = 0; }
static inline uint32_t dirty_mask(const Inst *inst) { return inst->dirty; }

/* Without a branch, for the commonest of edits. */
static inline void mark_dirty_if(Inst *inst, bool is_edited) { inst->dirty |= is_edited ? JUST_EDITED : 0; }

/* For a sweep that has got to the instruction, with the union of its operands' masks. Returns whether it is
 * to be revisited. */
static inline bool propagate_dirty(Inst *inst, uint32_t of_operands) {
    inst->dirty = (uint8_t)((of_operands >> 1 | (uint32_t)inst->dirty >> DIRTY_REACH) & DIRTY_IN_THIS_SWEEP);
    return inst->dirty;
}

/* ---- Functions ---- */

/* How much may have changed since all reducers last saw a function. Each includes those before it. */
typedef enum Staleness {
    STALE_WHERE_MARKED,
    STALE_CONDITIONS, /* a branch may have come to dominate more blocks */
    STALE_THROUGHOUT
} Staleness;

static inline Staleness staleness_of(const Function *function) {
    const Freshness *freshness = &function->freshness;
    return !freshness->is_reduced          ? STALE_THROUGHOUT
           : freshness->has_new_conditions ? STALE_CONDITIONS
                                           : STALE_WHERE_MARKED;
}

/* The marks that a sweep leaves tell what is left to do only to the reducers that took part in it. */
static inline void begin_sweep_of(Function *function) {
    function->freshness.is_reduced = takes_shortcuts(function->module);
    function->freshness.has_new_conditions = false;
}

static inline void mark_all_dirty(Function *function) { function->freshness.is_reduced = false; }
static inline void note_new_conditions(Function *function) { function->freshness.has_new_conditions = true; }

/* ---- Loops. One is clean if the loop passes found nothing to do, and it has not changed since. ---- */

static inline bool is_clean_loop(const Module *module, BlockId header) {
    return block_at(module, header)->is_clean_loop;
}

static inline void set_loop_clean(Module *module, BlockId header, bool is_clean) {
    block_at(module, header)->is_clean_loop = is_clean && takes_shortcuts(module);
}

/* Marks all the loops around a block. */
void mark_loops_dirty(Module *module, BlockId block);

#endif
