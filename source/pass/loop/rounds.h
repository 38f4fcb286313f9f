/* How loop passes run: in rounds over all the loops of a function, from the inside out.
 *
 * A pass looks at one loop. It may move and change values at once, but it only plans what changes the CFG, so
 * every analysis stays good for the whole round. A loop that has a plan is left alone, and so are those
 * around it, until the plans have been carried out and the function simplified. So there is about one round
 * for each level of nesting, however many loops there are. Later rounds pass over the loops that have not
 * changed. */
#ifndef HONE_PASS_LOOP_ROUNDS_H
#define HONE_PASS_LOOP_ROUNDS_H

#include "analysis/cost.h"
#include "analysis/loop/trip_count.h"
#include "analysis/memory/alias.h"
#include "analysis/uniformity.h"
#include "ir/cfg/loop_edit.h"
#include "pass/pass.h"
#include "report/remarks.h"

typedef struct Plan Plan;

/* A LoopPass gets a loop that has a preheader, and is summarized, in focus and counted. It returns whether it
 * changed or planned anything. */
#define END_OF_PASSES PASS_COUNT

typedef struct LoopRequest {
    const PassId *passes; /* up to END_OF_PASSES */
    LoopPass *asked;      /* the one that a flag names, which goes ahead wherever it is legal; or null */
    uint32_t argument;    /* of that flag */
    /* Optional. The passes are not offered a loop that this rules out, which then needs no analysis. */
    bool (*is_candidate)(const Module *module, const Loop *loop);
    bool is_single_round;
    bool is_last; /* nothing more will change the loops, so -O may now unroll for latency */
} LoopRequest;

/* What the fields mean is the planner's business. A value must be in use already, or it might miss the merge
 * phi that an earlier plan gives it: see pin_value(). */
struct Plan {
    void (*carry_out)(Round *round, const Plan *plan);
    const Loop *loop;
    InstId value;
    uint32_t count;
    bool truth;
    const void *details;
};

struct Round {
    Function *function;
    Module *module;
    LoopRequest *request;
    LoopNest nest;
    Evolution *evolution;
    Aliases aliases;
    IdMap *maps[2]; /* for a pass to clear and use */

    /* Found when they are first needed. */
    Uniformity *uniformity;
    IdMap *lasting_arrays;

    VECTOR(Plan) plans;
    bool *is_busy; /* by Loop.index: it has a plan, or holds a loop that has */
    uint64_t growth_left;
    uint64_t hinted_growth_left;  /* for following Unroll under -O, after folding */
    uint64_t unasked_copies_left; /* for overlapping loads, and for fission */
    bool needs_repair;
};

/* Needs SSA form to achieve much. Leaves the function simplified, and returns whether it changed it. */
bool run_loop_passes(Function *function, LoopRequest request, FunctionPass *simplify);

static inline bool is_asked(const Round *round, LoopPass *pass) { return round->request->asked == pass; }

/* Returns true, for the pass to return. */
bool plan_edit(Round *round, Plan plan);
/* A plan that edits nothing, so that the function is simplified and another round follows. */
void await_folding(Round *round, const Plan *plan);
/* Can the loop be restructured, and can the function afford this many more instructions? If so, they are
 * spent. If not, a remark for the pass says why. */
bool reserve_edit(Round *round, const Loop *loop, uint64_t growth, const char *pass);
/* Opens a loop for carrying out a plan. */
LoopEdit begin_straight_edit(Round *round, const Loop *loop);

static inline Builder builder_before_loop(Module *module, const Loop *loop) {
    return builder_before_terminator(module, loop->preheader);
}

/* A copy of the value, in the preheader. */
InstId pin_value(Module *module, const Loop *loop, InstId value);

/* For is_escaping(). Takes the first of the round's maps. */
const IdMap *find_inner_uses(Round *round, const Loop *loop);

static inline bool is_escaping(const Module *module, const IdMap *inner_uses, InstId value) {
    return use_count(module, value) > map_get(inner_uses, value);
}

/* Does the first exit test read this phi of the header, or its next value? */
bool is_tested_counter(const Module *module, const Loop *loop, InstId phi);

/* Is its one exit a test against a specialization constant? Then no constants can decide it yet, and the
 * driver, which will know the count, can do better than guards and copies. */
bool awaits_specialization(const Module *module, const Loop *loop);

/* May its last iterations go into a loop or copies of their own? Invocations whose counts differ then get
 * there together, each in another iteration. */
bool can_regroup_iterations(const Round *round, const Loop *loop);

/* Would next to nothing be left of the loop, if this two-way branch in it always went one of its ways? */
bool decides_whole_body(const Round *round, const Loop *loop, BlockId block);

#endif
