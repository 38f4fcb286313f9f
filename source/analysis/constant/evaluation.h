/* What the parts of the evaluator share. Others use evaluate.h. */
#ifndef HONE_ANALYSIS_CONSTANT_EVALUATION_H
#define HONE_ANALYSIS_CONSTANT_EVALUATION_H

#include "analysis/constant/evaluate.h"
#include "analysis/constant/float_bits.h"
#include "analysis/module/float_mode.h"

/* One instruction on its way to a result. A step that cannot be taken declines, and the steps after it go on
 * with any value, so that a formula reads as a formula. */
typedef struct Evaluation {
    const Module *module;
    Opcode opcode;
    const Constant *operands;
    uint32_t operand_count;
    const Type *source, *target; /* the types of the first operand and of the result */
    uint64_t *result;
    FloatFreedoms freedoms;
    Rounding rounding;
    bool has_declined;
} Evaluation;

static inline void require(Evaluation *evaluation, bool condition) { evaluation->has_declined |= !condition; }

static inline const Type *operand_type(const Evaluation *evaluation, uint32_t position) {
    return type_at(evaluation->module, evaluation->operands[position].type);
}

/* A scalar operand serves every lane. */
static inline uint64_t operand_bits(const Evaluation *evaluation, uint32_t position, uint32_t lane) {
    return evaluation->operands[position].lanes[operand_type(evaluation, position)->lanes == 1 ? 0 : lane];
}

/* Declines a NaN or a denormal. */
double operand_float(Evaluation *evaluation, uint32_t position, uint32_t lane);
void set_float_result(Evaluation *evaluation, uint32_t lane, double value);

/* Rounds the result of one +, -, *, / or square root to the operands' width. Every step of a formula goes
 * through here, which also keeps the compiler from fusing two. */
double rounded(Evaluation *evaluation, double value);

void evaluate_integer_lane(Evaluation *evaluation, uint32_t lane);
void evaluate_integer_pair(Evaluation *evaluation, uint32_t lane);
void evaluate_float_lane(Evaluation *evaluation, uint32_t lane);
void evaluate_float_function(Evaluation *evaluation, uint32_t lane);
void evaluate_float_test(Evaluation *evaluation, uint32_t lane);
void evaluate_float_pair(Evaluation *evaluation, uint32_t lane);
void evaluate_conversion(Evaluation *evaluation, uint32_t lane);

void evaluate_geometry(Evaluation *evaluation);
void evaluate_matrix(Evaluation *evaluation);
void evaluate_packing(Evaluation *evaluation);
void evaluate_bitcast(Evaluation *evaluation);

#endif
