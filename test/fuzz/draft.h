/* A module that is being mutated: its words, and an index of them that every edit brings up to date.
 * Instructions are named by their offset in words; 0 stands for none. */
#ifndef HONE_TEST_FUZZ_DRAFT_H
#define HONE_TEST_FUZZ_DRAFT_H

#include "fuzzer.h"
#include "grammar/grammar.h"

enum { DRAFT_WORDS = 1 << 13, DRAFT_IDS = 1 << 13, MAX_DRAFT_OPERANDS = 64 };
enum { VERSION_WORD = 1, GENERATOR_WORD = 2, BOUND_WORD = 3 };

typedef struct Draft {
    uint32_t words[DRAFT_WORDS], count, capacity;
    uint32_t insts[DRAFT_WORDS], inst_count;
    uint32_t definitions[DRAFT_IDS];
    uint32_t first_global, first_function;
    uint64_t random;
} Draft;

/* False if the words cannot be cut into instructions. */
bool index_draft(Draft *draft);

static inline uint32_t below(Draft *draft, uint32_t limit) { return random_below(&draft->random, limit); }
static inline bool one_in(Draft *draft, uint32_t odds) { return below(draft, odds) == 0; }
static inline uint32_t length_at(const Draft *draft, uint32_t at) { return draft->words[at] >> 16; }

static inline uint32_t definition_of(const Draft *draft, uint32_t id) {
    return id < DRAFT_IDS ? draft->definitions[id] : 0;
}

/* These answer OpNop or 0 where there is none. An extended instruction is an OpExtInst. */
Opcode opcode_at(const Draft *draft, uint32_t at);
uint32_t word_at(const Draft *draft, uint32_t at, uint32_t index);
uint32_t result_at(const Draft *draft, uint32_t at);
uint32_t type_of_id(const Draft *draft, uint32_t id);

/* The offset of the nearest instruction of this kind, at or before `at`. */
uint32_t enclosing(const Draft *draft, uint32_t at, Opcode opcode);
/* The offsets of the words that are id operands, less the result type. Returns how many. */
uint32_t find_id_operands(const Draft *draft, uint32_t at, uint32_t offsets[MAX_DRAFT_OPERANDS]);

typedef bool InstFilter(const Draft *draft, uint32_t at, uint32_t argument);

static inline bool has_opcode(const Draft *draft, uint32_t at, uint32_t opcode) {
    return opcode_at(draft, at) == opcode;
}

/* Is it in the body of a block, where it may move and another may stand before it? */
bool is_in_body(const Draft *draft, uint32_t at, uint32_t unused);

/* A random instruction in the range that passes the filter. */
uint32_t pick_inst(Draft *draft, uint32_t from, uint32_t to, InstFilter *filter, uint32_t argument);
uint32_t pick_in_body(Draft *draft);
/* The offset of the word of a random id operand. */
uint32_t pick_operand(Draft *draft, uint32_t at);
/* A random value of a type, that is global or stands earlier in the function of `user`. */
uint32_t pick_value(Draft *draft, uint32_t user, uint32_t type);

uint32_t new_id(Draft *draft);
/* Replaces a range of words. Returns how many it has put in: none, and nothing changes, if there is no room.
 */
uint32_t splice(Draft *draft, uint32_t at, uint32_t removed, const uint32_t *words, uint32_t count);

/* Puts a new instruction before `at`, and returns the offset after it. */
uint32_t emit(Draft *draft, uint32_t at, Opcode opcode, const uint32_t *operands, size_t count);
#define EMIT(draft, at, opcode, ...)                                                                         \
    emit(draft, at, opcode, (const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}) / 4)

/* Each of these makes one random change, or none if the module gives it no chance. */
void mutate_values(Draft *draft);
void mutate_control_flow(Draft *draft);
void mutate_declarations(Draft *draft);

#endif
