/* Writes instructions, for the shaders that the checker makes and for the copies that it changes. */
#ifndef HONE_TOOL_CHECK_MODULE_BUILDER_H
#define HONE_TOOL_CHECK_MODULE_BUILDER_H

#include "tool/check/module/shader.h"

/* A module in the making, one vector for each section. A copy may keep all before its functions in `globals`.
 */
typedef struct Builder {
    Context *context;
    WordVector preamble, listed, modes, decorations, globals, body;
    uint32_t bound;
} Builder;

/* Finds or declares a type that has `count` operands, at most two. */
uint32_t type_with(Builder *builder, Opcode opcode, uint32_t count, uint32_t first, uint32_t second);

static inline uint32_t unsigned_type(Builder *builder) { return type_with(builder, OpTypeInt, 2, 32, 0); }
static inline uint32_t boolean_type(Builder *builder) { return type_with(builder, OpTypeBool, 0, 0, 0); }

/* A vector of `lane`, or `lane` itself for a count of one. */
uint32_t type_with_lanes(Builder *builder, uint32_t lane, uint32_t count);

uint32_t emit_scalar(Builder *builder, uint32_t type, uint32_t width, uint64_t bits);
uint32_t composite_constant(Builder *builder, uint32_t type, const uint32_t *parts, uint32_t count);
uint32_t emit_splat(Builder *builder, uint32_t lane, uint32_t width, uint32_t count, uint64_t bits);

/* Appends an operation to the body and returns its result. `second` is 0 if it takes one operand. */
uint32_t compute(Builder *builder, Opcode opcode, uint32_t type, uint32_t first, uint32_t second);

/* Appends an instruction to the body under a new id, so that the old id can be defined from it. */
uint32_t copy_under_new_id(Builder *builder, Instruction instruction);

static inline Builder begin_copy(const Shader *shader) {
    return (Builder){.context = shader->context, .bound = shader->bound};
}
const Shader *finish_copy(const Builder *builder, const Shader *shader);

enum { MAX_LANES = 4 };

#endif
