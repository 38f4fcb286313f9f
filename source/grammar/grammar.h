/* What SPIR-V's grammar says about each instruction.
 *
 * An Opcode is a dense index, not SPIR-V's number. Instructions of the known extended sets have opcodes of
 * their own (GlslFMin, DebugLine), so the optimizer treats them like any other.
 *
 * A signature spells the operands after the result type and the result, one letter each:
 *
 *     i  an id               s  a string      ?  the rest is optional
 *     l  a literal word      o  an opcode, followed by its operands
 *     *  the last repeats    A, B, ...  a value or mask of ENUMERATION_INFO, followed by its operands
 */
#ifndef HONE_GRAMMAR_GRAMMAR_H
#define HONE_GRAMMAR_GRAMMAR_H

#include "grammar/generated/enumerants.h"
#include "grammar/generated/opcodes.h"

#include <stdbool.h>
#include <stdint.h>

enum { SPIRV_MAGIC = 0x07230203, SPIRV_HEADER_WORDS = 5, SPIRV_MAX_INSTRUCTION_WORDS = 0xffff };

#define SPIRV_VERSION(major, minor) ((uint32_t)(major) << 16 | (uint32_t)(minor) << 8)

enum {
    TRAIT_HAS_TYPE = 1 << 0,
    TRAIT_HAS_RESULT = 1 << 1,
    TRAIT_DECLARES_TYPE = 1 << 2,
    TRAIT_DECLARES_CONSTANT = 1 << 3,
    TRAIT_DECLARES_SPEC_CONSTANT = 1 << 4,
    TRAIT_DEBUG_INFO = 1 << 5,
    TRAIT_NEVER_IN_BLOCK = 1 << 6,
    TRAIT_LITERAL_TAIL = 1 << 7 /* any number of literals follows the leading ids */
};

enum { UNBOUNDED_IDS = 255 };

typedef struct OpcodeInfo {
    char signature[26];
    uint16_t number; /* within its set */
    uint8_t set, traits;
    uint8_t least_words; /* operand words that it cannot do without */
    uint8_t leading_ids; /* how many operands are ids before any is not, or UNBOUNDED_IDS */
} OpcodeInfo;

typedef struct SetInfo {
    const char *name; /* a version follows a name that ends with a dot */
    Opcode first, last;
} SetInfo;

typedef struct EnumerantInfo {
    uint32_t value;
    char signature[12];
} EnumerantInfo;

typedef struct EnumerationInfo {
    const char *name;
    bool is_mask;
    uint16_t first, count; /* in ENUMERANT_INFO, by ascending value */
} EnumerationInfo;

extern const OpcodeInfo OPCODE_INFO[OPCODE_COUNT];
/* Offsets and not pointers, which a process would have to relocate when it starts. */
extern const char OPCODE_NAMES[];
extern const uint16_t OPCODE_NAME_OFFSETS[OPCODE_COUNT];
extern const uint16_t OPCODE_BY_CORE_NUMBER[CORE_NUMBER_LIMIT];
extern const SetInfo SET_INFO[SET_COUNT];
extern const EnumerantInfo ENUMERANT_INFO[];
extern const EnumerationInfo ENUMERATION_INFO[];

static inline bool has_trait(Opcode opcode, uint32_t traits) { return OPCODE_INFO[opcode].traits & traits; }
static inline const char *opcode_name(Opcode opcode) { return &OPCODE_NAMES[OPCODE_NAME_OFFSETS[opcode]]; }

/* These answer OPCODE_COUNT for a number that the grammar lacks. */
static inline Opcode core_opcode(uint32_t number) {
    Opcode opcode = number < CORE_NUMBER_LIMIT ? (Opcode)OPCODE_BY_CORE_NUMBER[number] : OpNop;
    return opcode != OpNop || number == 0 ? opcode : OPCODE_COUNT;
}
Opcode extended_opcode(InstructionSet set, uint32_t number);

/* The set that OpExtInstImport names, or SET_COUNT. */
InstructionSet instruction_set_named(const char *name);

/* The two common instructions whose operands do not have their ids first. */
static inline bool is_literal_then_id(Opcode opcode) {
    return opcode == OpTypePointer || opcode == OpFunction;
}

/* Are these words, which follow an instruction's leading ids, all literals and just what it takes? A quick
 * answer for names, decorations and the like: false only means that they have to be walked. */
bool is_literal_tail(Opcode opcode, const uint32_t *words, uint32_t count);

/* Likewise for a decoration that has one literal or none. */
bool is_plain_decoration(const uint32_t *words, uint32_t count);
/* In words; 0 if it does not end within `count` of them. */
uint32_t string_length(const uint32_t *words, uint32_t count);

/* Tells the ids of an instruction from its literals, word by word. What follows a literal can depend on its
 * value, so each literal is handed back through walk_literal() before the next word is asked for. */
typedef enum WordKind { WORD_ID, WORD_LITERAL, WORD_NONE } WordKind;

typedef struct OperandWalk {
    const char *own, *nested;       /* the rest of the instruction's signature, and of an enumerant's */
    const EnumerationInfo *of_mask; /* the mask whose operands are being walked */
    uint32_t mask_bits;             /* its bits that are still to come */
    char letter;                    /* of the current word */
    bool in_string, is_optional;
} OperandWalk;

static inline OperandWalk walk_operands(Opcode opcode) {
    return (OperandWalk){.own = OPCODE_INFO[opcode].signature, .nested = ""};
}
WordKind walk_next(OperandWalk *walk);
/* False if the grammar lacks the value. */
bool walk_literal(OperandWalk *walk, uint32_t word);
/* May the instruction end here? Uses up the walk. */
bool walk_may_end(OperandWalk *walk);

#endif
