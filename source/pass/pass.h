/* What a pass is, and how one is run.
 *
 * A pass is a function in a file of its own and a row in table.def, which declares it. It starts with a
 * current CFG and a scratch scope, may leave the CFG stale, and returns whether it changed anything. */
#ifndef HONE_PASS_PASS_H
#define HONE_PASS_PASS_H

#include "ir/ir.h"

typedef struct Loop Loop;
typedef struct Reducer Reducer;
typedef struct Round Round;

typedef bool FunctionPass(Function *function);
typedef bool ModulePass(Module *module);

/* A pass whose flag has a value gets that text, or null if none was given. Its file also defines
 * `<pass>_syntax`, which sees the text when the flag is set. That returns null if it is good, and else what
 * the flag takes, as in "a number such as 0.9". */
typedef bool ValuedFunctionPass(Function *function, const char *value);
typedef bool ValuedModulePass(Module *module, const char *value);
typedef const char *ValueSyntax(const char *value);

/* See loop/rounds.h. */
typedef bool LoopPass(Round *round, Loop *loop);

/* A row of the table. */
typedef struct Pass {
    const char *name, *summary;

    /* One of these is set. */
    FunctionPass *on_function;
    ModulePass *on_module;
    ValuedFunctionPass *on_function_with;
    ValuedModulePass *on_module_with;
    LoopPass *on_loop;
    const Reducer *reducer;

    ValueSyntax *syntax;
    /* The flags that run it alone, with spaces between them: "--a --b=VALUE --c[=VALUE]". May be null. */
    const char *flags;
    /* The module is of no use without its work, so a run with its flag may not hand back the input. */
    bool is_essential;

    /* Of a pass over a function. Every pass gets the CFG, and the others are built when it first asks.
     * `needs` is all that it may ask for, and `preserves` what stays valid when it changes something:
     * ANALYSIS_CFG says that it edits no edge. --validate-after-all checks both. */
    Analyses needs, preserves;

    /* It has no work, and is skipped, in a module with none of these. May be null. */
    const Opcode *triggers;
} Pass;

#define NO_FLAG .flags = NULL
#define ONLY_WITH(...)                                                                                       \
    .triggers = (const Opcode[]) { __VA_ARGS__, OpNop }

#define ROW(kind, pass, ...) PASS_##pass,
typedef enum PassId {
#include "pass/rows.h"
    PASS_COUNT
} PassId;

#define ROW(kind, pass, ...) DECLARE_##kind(pass)
#define DECLARE_FUNCTION(pass) FunctionPass pass;
#define DECLARE_MODULE(pass) ModulePass pass;
#define DECLARE_VALUED_FUNCTION(pass)                                                                        \
    ValuedFunctionPass pass;                                                                                 \
    ValueSyntax pass##_syntax;
#define DECLARE_VALUED_MODULE(pass)                                                                          \
    ValuedModulePass pass;                                                                                   \
    ValueSyntax pass##_syntax;
#define DECLARE_LOOP(pass) LoopPass pass;
#define DECLARE_REDUCER(reducer)
#include "pass/rows.h"

extern const Pass PASSES[PASS_COUNT];

/* ---- Choosing passes: --disable and --stop-after ---- */

static inline void disable_pass(Settings *settings, PassId id) {
    settings->disabled_passes[id / 32] |= 1u << id % 32;
}

static inline bool is_disabled(const Module *module, PassId id) {
    return module->settings.disabled_passes[id / 32] >> id % 32 & 1;
}

static inline bool may_run(const Module *module, PassId id) {
    const Settings *settings = &module->settings;
    return !is_disabled(module, id) &&
           !(settings->limits_passes && module->passes_run >= settings->pass_limit);
}

/* The frame counts each pass as it starts. A loop transformation is counted when it changes a loop. */
static inline void count_pass(Module *module, PassId id) {
    module->passes_run++;
    module->last_pass = PASSES[id].name;
}

/* ---- Running them ---- */

/* Runs a pass unless the user has ruled it out. `function` is null for a module pass, here and below. */
bool run_pass(Module *module, Function *function, PassId id, const char *value);

#define RUN_PASS(function, pass) run_pass((function)->module, function, PASS_##pass, NULL)
#define RUN_MODULE_PASS(module, pass) run_pass(module, NULL, PASS_##pass, NULL)

/* For those who time or print each pass. */
struct PassObserver {
    void (*begin)(PassObserver *observer, const char *name);
    void (*end)(PassObserver *observer, const char *name, Module *module, Function *function, bool changed);
};

/* What every pass runs in. A recipe, or a pass that needs arguments of its own, opens one itself. */
typedef struct Frame {
    Module *module;
    Function *function;
    const char *name;
    Scope scope;
    ArenaMark cache;
    bool could_edit_declarations; /* of the frame around it */
} Frame;

Frame open_frame(Module *module, Function *function, const char *name);
/* Returns `changed`. */
bool close_frame(const Frame *frame, bool changed);

/* A recipe that edits nothing itself says so, and its passes then keep their analyses from one to the next.
 */
void run_as_recipe(Module *module, void (*recipe)(Module *module));

#endif
