/* Builds small loop nests straight in the IR, fast enough to try all of a kind against brute force. */
#ifndef HONE_TEST_UNIT_ANALYSIS_LOOP_WORKBENCH_H
#define HONE_TEST_UNIT_ANALYSIS_LOOP_WORKBENCH_H

#include "analysis/loop/trip_count.h"

#include <cmocka.h>

/* cmocka's macro would hide the library's function. */
#undef fail
#define CHECK(condition, ...)                                                                                \
    ((condition) ? (void)0 : (print_error(__VA_ARGS__), print_error("\n"), _fail(__FILE__, __LINE__)))

extern Context context;
extern uint32_t stride; /* the tests take one case in so many */

typedef struct Bench {
    Module *module;
    Function *function;
    TypeId type;     /* of all its integers */
    Builder builder; /* at the end of the open block */
    LoopNest nest;
    Evolution *evolution;
} Bench;

/* Forgets the last one. */
void begin_bench(Bench *bench, uint32_t width);
InstId add_input(Bench *bench);
InstId number(Bench *bench, uint64_t bits);
InstId compute(Bench *bench, Opcode opcode, InstId left, InstId right);

typedef struct BenchLoop {
    BlockId preheader, header, latch, merge;
} BenchLoop;

/* In this order: the header is open, then the body, then the merge block. A phi comes round as itself until
 * set_phi_input() says otherwise. */
BenchLoop open_loop(Bench *bench);
InstId add_counter(Bench *bench, const BenchLoop *loop, InstId start);
void enter_body(Bench *bench, const BenchLoop *loop, InstId condition, bool stays_if);
void close_loop(Bench *bench, const BenchLoop *loop);

/* Ends the function, and counts the trips of its loops. The outermost is left in focus. */
void analyse_bench(Bench *bench);

uint32_t random_below(uint32_t *state, uint32_t bound);

void constant_counts_match_brute_force(void **state);
void symbolic_counts_match_brute_force(void **state);
void closed_forms_match_brute_force(void **state);
void dependences_match_brute_force(void **state);

#endif
