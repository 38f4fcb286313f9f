#include "reduce/reducers.h"

bool reduce_instructions(Function *function) {
    static const Reducer *const REDUCERS[] = {&COPY_REDUCER,           &FOLDING_REDUCER, &SHAPE_REDUCER,
                                              &ALGEBRA_REDUCER,        &COMPARE_REDUCER, &MEMORY_REDUCER,
                                              &VALUE_NUMBERING_REDUCER};
    bool changed = reduce_function(function, REDUCERS, COUNT_OF(REDUCERS));
    function->is_reduced = true;
    return changed;
}
