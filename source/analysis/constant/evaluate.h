/* The evaluator: what an instruction gives for constant operands. It makes no IR.
 *
 * It knows arithmetic, bits, logic, compares, selects, conversions, bitcasts, matrices and GLSL.std.450, at
 * every width. It declines where SPIR-V leaves the result undefined, where a device may flush a denormal,
 * where arithmetic gives a NaN, and where float_freedoms() forbids. Its results are the same on every host.
 */
#ifndef HONE_ANALYSIS_CONSTANT_EVALUATE_H
#define HONE_ANALYSIS_CONSTANT_EVALUATE_H

#include "ir/core/inst.h"

/* A scalar, a vector, a matrix by columns, or the two members of a result such as OpIAddCarry's. Bits are
 * zero-extended, as in constants.h. */
typedef struct Constant {
    TypeId type;
    uint64_t lanes[MAX_LANES];
} Constant;

enum { MAX_EVALUATED_OPERANDS = 4 };

/* False unless it is a scalar, vector or matrix constant with no undefined or specialized part. */
bool read_constant(const Module *module, InstId id, Constant *constant);
/* NO_INST if the module may not hold a constant of its type. */
InstId make_constant(Module *module, const Constant *constant);

extern const uint8_t EVALUATION_KINDS[OPCODE_COUNT];

/* If so, its instructions have at most MAX_EVALUATED_OPERANDS operands. */
static inline bool can_evaluate(Opcode opcode) { return EVALUATION_KINDS[opcode]; }

/* An instruction, with its decorations, as if `operands` were its operands. `result` is none of them. */
bool evaluate(const Module *module, InstId id, const Constant *operands, Constant *result);
/* The same for an instruction that need not exist, and has no decorations. */
bool evaluate_opcode(const Module *module, Opcode opcode, TypeId type, const Constant *operands,
                     uint32_t count, Constant *result);

/* One lane of an integer or boolean operation, compares included, whose first operand has this width and
 * whose result is no wider. It reads only as many operands as the opcode has. */
bool evaluate_integer(Opcode opcode, uint32_t width, const uint64_t *operands, uint64_t *result);

#endif
