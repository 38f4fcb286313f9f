/* A weighted sign test.
 *
 * Times are skewed, and any of them may be far out. But the order within a round is random, so if two shaders
 * are as fast as each other, each pair is a fair coin whatever the noise is like. The weight of the pairs on
 * one side then has the mean W / 2 and the deviation sqrt(sum of w^2) / 2, which bounds the weighted median
 * of the ratios. A pair's weight is the time that its kind of work takes, so that a gain on trifles cannot
 * hide a loss where the time goes.
 */
#include "tool/check/tune/statistics.h"

#include "tool/check/quantile.h"

#include <math.h>
#include <stdlib.h>

static const double DEVIATIONS = 2.5; /* chance passes a bound once in 160 times */

/* The same machine code differs by about this much with where it lies in memory, and no test sees through
 * that. */
static const double LEAST_GAIN = 0.03;

typedef struct Vote {
    double ratio, weight;
} Vote;

/* The pairs of one kind of work. */
typedef struct Kind {
    uint32_t count;
    double rounds;
    double ratio, lesser_time; /* medians */
} Kind;

static int compare_work(const void *a, const void *b) {
    const Pair *first = a, *second = b;
    return (first->work > second->work) - (first->work < second->work);
}

static int compare_votes(const void *a, const void *b) {
    const Vote *first = a, *second = b;
    return (first->ratio > second->ratio) - (first->ratio < second->ratio);
}

/* The lesser time does not tell which side won, as the test requires of a weight. */
static Kind summarize_kind(const Pair *pairs, uint32_t most, double *numbers) {
    Kind kind = {0};
    for (; kind.count < most && pairs[kind.count].work == pairs->work; kind.count++) {
        kind.rounds += pairs[kind.count].weight;
        numbers[kind.count] = pairs[kind.count].rival / pairs[kind.count].untouched;
    }
    kind.ratio = quantile(numbers, kind.count, 0.5);
    for (uint32_t i = 0; i < kind.count; i++) numbers[i] = fmin(pairs[i].rival, pairs[i].untouched);
    kind.lesser_time = quantile(numbers, kind.count, 0.5);
    return kind;
}

/* The ratio at which the sorted votes reach this weight. */
static double ratio_at(const Vote *votes, uint32_t count, double weight) {
    uint32_t i = 0;
    for (double sum = votes->weight; i + 1 < count && sum < weight;) sum += votes[++i].weight;
    return votes[i].ratio;
}

/* The median of one or two pairs may be far out, so such a kind counts as typical. */
static double total_ratio(const Kind *kinds, uint32_t count, double typical) {
    double before = 0, after = 0;
    for (uint32_t i = 0; i < count; i++) {
        double ratio = kinds[i].count > 2 ? kinds[i].ratio : typical;
        double time = kinds[i].rounds * kinds[i].lesser_time / fmin(ratio, 1);
        before += time;
        after += time * ratio;
    }
    return after / before;
}

Ratio estimate_ratio(Arena *scratch, Pairs pairs) {
    Ratio result = {1, 1, 1, false};
    if (pairs.count < LEAST_PAIRS) return result;
    ArenaMark mark = arena_mark(scratch);
    Vote *votes = NEW_ARRAY(scratch, Vote, pairs.count);
    Kind *kinds = NEW_ARRAY(scratch, Kind, pairs.count);
    double *numbers = NEW_ARRAY(scratch, double, pairs.count), sum = 0, squares = 0;
    uint32_t kind_count = 0;
    qsort(pairs.items, pairs.count, sizeof(Pair), compare_work);
    for (uint32_t i = 0; i < pairs.count;) {
        Kind kind = kinds[kind_count++] = summarize_kind(&pairs.items[i], pairs.count - i, numbers);
        for (uint32_t end = i + kind.count; i < end; i++) {
            Pair pair = pairs.items[i];
            votes[i] = (Vote){pair.rival / pair.untouched, pair.weight * kind.lesser_time};
            sum += votes[i].weight;
            squares += votes[i].weight * votes[i].weight;
        }
    }
    qsort(votes, pairs.count, sizeof *votes, compare_votes);
    double margin = DEVIATIONS * sqrt(squares) / 2;
    if (margin < sum / 2)
        result = (Ratio){total_ratio(kinds, kind_count, ratio_at(votes, pairs.count, sum / 2)),
                         ratio_at(votes, pairs.count, sum / 2 - margin),
                         ratio_at(votes, pairs.count, sum / 2 + margin), true};
    arena_rewind(scratch, mark);
    return result;
}

bool is_faster(Ratio ratio) { return fmax(ratio.high, ratio.total) < 1 - LEAST_GAIN; }
bool is_slower(Ratio ratio) { return fmin(ratio.low, ratio.total) > 1 + LEAST_GAIN; }

bool builds_much_slower(double rival, double untouched) {
    const double most_growth = 2, negligible_seconds = 0.010;
    return rival > most_growth * untouched + negligible_seconds;
}
