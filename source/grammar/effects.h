/* What an opcode may do besides giving its result. An opcode that the table does not list is opaque: it
 * may do anything, so it is kept, in place and in order.
 */
#ifndef HONE_GRAMMAR_EFFECTS_H
#define HONE_GRAMMAR_EFFECTS_H

#include "grammar/grammar.h"

typedef uint32_t Effects;

enum {
    EFFECT_READS = 1 << 0,               /* its result depends on state that can change */
    EFFECT_WRITES = 1 << 1,              /* it changes state or orders memory, so it must stay */
    EFFECT_CONVERGENT = 1 << 2,          /* it depends on which invocations execute it together */
    EFFECT_DERIVATIVE = 1 << 3,          /* it reads the other invocations of its quad */
    EFFECT_UNDEFINED_VALUE = 1 << 4,     /* some operands give it an undefined result */
    EFFECT_UNDEFINED_BEHAVIOUR = 1 << 5, /* some operands must never reach it, so it cannot be speculated */
    EFFECT_ENDS_BLOCK = 1 << 6,
    EFFECT_ENDS_INVOCATION = 1 << 7, /* a terminator that neither branches nor returns */
    EFFECT_COMMUTATIVE = 1 << 8,     /* its first two operands may be swapped */
    EFFECT_TEXTURE = 1 << 9,         /* it goes through the texture unit */
    EFFECT_LISTED = 1 << 10,

    EFFECTS_OPAQUE = EFFECT_READS | EFFECT_WRITES | EFFECT_CONVERGENT | EFFECT_UNDEFINED_BEHAVIOUR
};

extern const uint16_t OPCODE_EFFECTS[OPCODE_COUNT];

static inline Effects opcode_effects(Opcode opcode) {
    return OPCODE_EFFECTS[opcode] ? OPCODE_EFFECTS[opcode] : EFFECTS_OPAQUE;
}

static inline bool is_terminator(Opcode opcode) { return OPCODE_EFFECTS[opcode] & EFFECT_ENDS_BLOCK; }
static inline bool is_commutative(Opcode opcode) { return OPCODE_EFFECTS[opcode] & EFFECT_COMMUTATIVE; }

#endif
