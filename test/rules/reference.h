/* What each operation gives, written apart from the optimizer's evaluator so that each checks the other. */
#ifndef HONE_TEST_RULES_REFERENCE_H
#define HONE_TEST_RULES_REFERENCE_H

#include "ir/core/module.h"

/* One lane. False where SPIR-V leaves the result undefined. `source` is the type of the first operand. */
bool reference_result(Opcode opcode, const Type *source, const Type *target, const uint64_t operands[3],
                      uint64_t *result);

/* Floats of 32 or 64 bits, by the host's own conversions. */
double reference_float(uint64_t bits, uint32_t width);
uint64_t reference_bits(double value, uint32_t width);

#endif
