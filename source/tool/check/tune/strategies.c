#include "tool/check/tune/strategies.h"

static const char WHITE_SPACE[] = " \t\r\n";

const Strategy STRATEGIES[STRATEGY_COUNT] = {[STRATEGY_UNTOUCHED] = {"untouched", "untouched", ""},
                                             [STRATEGY_SETTINGS] = {"ordinary", NULL, NULL},
                                             {"open", "open", "-O"},
                                             {"frozen", "frozen", "-O"},
                                             {"hints dropped", "frozen", "--loop-hints=drop -O"},
                                             {"rolled", "frozen", "--loop-hints=roll -O"},
                                             {"hints followed", "frozen", "--unroll-limit=100000 -O"},
                                             {"unrolled by 2", "frozen", "-O --loop-unroll-partial=2"},
                                             {"unrolled by 4", "frozen", "-O --loop-unroll-partial=4"},
                                             {"jammed", "frozen", "-O --loop-unroll-and-jam=2"},
                                             {"hoisted", "frozen", "-O --loop-invariant-code-motion"},
                                             {"unswitched", "frozen", "-O --loop-unswitch"}};

static const char *next_word(const char *word) {
    word += strcspn(word, WHITE_SPACE);
    return word + strspn(word, WHITE_SPACE);
}

static bool is_recipe_word(const char *word) {
    size_t length = strcspn(word, WHITE_SPACE);
    return length >= strlen("-O") && strncmp(word, "-Os", length) == 0;
}

/* A variant that follows a profile has had the user's other flags first, so it is the same here. */
void append_strategies(Text *plan, const char *user_flags) {
    for (uint32_t strategy = FIRST_PLANNED_STRATEGY; strategy < STRATEGY_COUNT; strategy++) {
        append_text(plan, "strategy %s", STRATEGIES[strategy].treatment);
        for (const char *word = user_flags + strspn(user_flags, WHITE_SPACE); *word; word = next_word(word))
            if (!is_recipe_word(word)) append_text(plan, " %.*s", (int)strcspn(word, WHITE_SPACE), word);
        append_text(plan, " %s\n", STRATEGIES[strategy].flags);
    }
}

void append_strategy_names(Text *text, StrategySet set) {
    for (uint32_t strategy = 0; strategy < STRATEGY_COUNT; strategy++)
        if (has_strategy(set, strategy))
            append_text(text, "%s%s", STRATEGIES[strategy].name, set >> strategy >> 1 ? ", " : "");
}
