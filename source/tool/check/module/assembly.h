/* Writes instructions, for the shaders that the checker makes and for the copies that it changes. */
#ifndef HONE_TOOL_CHECK_MODULE_ASSEMBLY_H
#define HONE_TOOL_CHECK_MODULE_ASSEMBLY_H

#include "tool/check/module/shader.h"

/* A module in the making, one vector for each section. A copy has all before its functions in `globals`. */
typedef struct Assembly {
    Context *context;
    WordVector capabilities, listed, modes, decorations, globals, body;
    uint32_t bound;
} Assembly;

/* Finds or declares a type that has `count` operands, at most two. */
uint32_t type_with(Assembly *assembly, Opcode opcode, uint32_t count, uint32_t first, uint32_t second);

static inline uint32_t unsigned_type(Assembly *assembly) { return type_with(assembly, OpTypeInt, 2, 32, 0); }
static inline uint32_t boolean_type(Assembly *assembly) { return type_with(assembly, OpTypeBool, 0, 0, 0); }

/* A vector of `lane`, or `lane` itself for a count of one. */
uint32_t type_with_lanes(Assembly *assembly, uint32_t lane, uint32_t count);

uint32_t emit_scalar(Assembly *assembly, uint32_t type, uint32_t width, uint64_t bits);
uint32_t composite_constant(Assembly *assembly, uint32_t type, const uint32_t *parts, uint32_t count);
uint32_t emit_splat(Assembly *assembly, uint32_t lane, uint32_t width, uint32_t count, uint64_t bits);

/* Appends an operation to the body and answers its result. `second` is 0 if it takes one operand. */
uint32_t compute(Assembly *assembly, Opcode opcode, uint32_t type, uint32_t first, uint32_t second);

/* Appends an instruction to the body under a new id, so that the old id can be defined from it. */
uint32_t copy_under_new_id(Assembly *assembly, Instruction instruction);

static inline Assembly begin_copy(const Shader *shader) {
    return (Assembly){.context = shader->context, .bound = shader->bound};
}
const Shader *finish_copy(const Assembly *assembly, const Shader *shader);

enum { MOST_LANES = 4 };

#endif
