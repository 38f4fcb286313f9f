/* Loads and stores in place of the instructions that access memory on the side. */
#ifndef HONE_PASS_LOWER_PLAIN_ACCESSES_H
#define HONE_PASS_LOWER_PLAIN_ACCESSES_H

#include "ir/ir.h"

/* Replaces an OpCopyMemory by a load and a store, each with its own memory operands. Returns the store. */
InstId split_copy(Module *module, InstId copy);

/* Modf and Frexp, which write their second result through their last operand. */
static inline bool has_output_pointer(Opcode opcode) { return opcode == GlslModf || opcode == GlslFrexp; }
/* Replaces one by its form that returns a struct, and a store. Returns the store. */
InstId split_output(Module *module, InstId id);

#endif
