/* What the tuner tries on each shader. The numbers are those of tool/common/race_protocol.h. */
#ifndef HONE_TOOL_CHECK_TUNE_STRATEGIES_H
#define HONE_TOOL_CHECK_TUNE_STRATEGIES_H

#include "support/text.h"
#include "tool/common/race_protocol.h"

typedef struct Strategy {
    const char *name;
    const char *treatment, *flags; /* as in a profile, where the flags take the place of -O */
} Strategy;

enum { STRATEGY_COUNT = FIRST_PLANNED_STRATEGY + 10 };

/* Of the planned ones, the plainer come first. */
extern const Strategy STRATEGIES[STRATEGY_COUNT];

typedef uint32_t StrategySet;

static inline bool has_strategy(StrategySet set, uint32_t strategy) { return set >> strategy & 1; }

/* The lines of a plan that define them, each with the user's flags around its own. */
void append_strategies(Text *plan, const char *user_flags);

/* With commas between them. */
void append_strategy_names(Text *text, StrategySet set);

#endif
