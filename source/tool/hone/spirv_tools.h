/* SPIRV-Tools' validator, assembler and disassembler, which are looked for when first needed.
 *
 * These fail by unwinding, with `file` in the message. What they return is in the context's arena. */
#ifndef HONE_TOOL_HONE_SPIRV_TOOLS_H
#define HONE_TOOL_HONE_SPIRV_TOOLS_H

#include "support/context.h"

typedef struct Binary {
    const uint32_t *words;
    size_t count;
} Binary;

typedef struct Rules {
    const char *target;   /* a value of --target-env, or null */
    uint32_t relaxations; /* from relaxation_named() */
} Rules;

/* The bit of a flag such as --scalar-block-layout, or 0. */
uint32_t relaxation_named(const char *flag);

/* Says what to install if they are not there. Call it before the others. `purpose` is what the user asked
 * for. */
void require_spirv_tools(Context *context, const char *purpose);

/* `role` is "input" or "output". */
void validate_binary(Context *context, const char *file, Rules rules, Binary binary, const char *role);

/* The version is that of a "; Version: 1.3" comment, or else the target's newest. */
Binary assemble(Context *context, const char *file, Rules rules, const char *text);

const char *disassemble(Context *context, const char *file, Binary binary);

#endif
