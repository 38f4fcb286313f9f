#include "reduce/reducers.h"

static InstId reduce_nothing_yet(Reduction *reduction, void *state, InstId id) {
    (void)reduction, (void)state, (void)id;
    return NO_INST;
}

const Reducer ALGEBRA_REDUCER = {.reduce = reduce_nothing_yet};
