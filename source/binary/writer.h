/* What the parts of the writer share. */
#ifndef HONE_BINARY_WRITER_H
#define HONE_BINARY_WRITER_H

#include "ir/ir.h"

typedef struct Writer {
    Module *module;
    /* An annotation is written when its target is, so these three grow side by side. */
    WordVector names, decorations, body;
    uint32_t *numbers, *labels; /* those given to instructions and to blocks, or 0 */
    uint8_t *written;           /* by instruction; not kept for variables and parameters of functions */
    uint32_t bound;
    uint32_t used_sets; /* a bit for each InstructionSet */
    Location location;  /* what is in force at the end of the body */
} Writer;

NEVER_INLINE uint32_t number_anew(Writer *writer, InstId id);

/* The id need not be resolved: what has been replaced never has a number. */
static inline uint32_t number_of(Writer *writer, InstId id) {
    return UNLIKELY(!writer->numbers[id]) ? number_anew(writer, id) : writer->numbers[id];
}

void grow_output(Writer *writer, WordVector *out, Opcode opcode, size_t length);

/* Appends an instruction of this many words. Fills in the first, and returns the second. */
static inline uint32_t *start_inst(Writer *writer, WordVector *out, Opcode opcode, size_t length) {
    if (UNLIKELY(length > out->capacity - out->count || length > SPIRV_MAX_INSTRUCTION_WORDS))
        grow_output(writer, out, opcode, length);
    uint32_t *words = out->items + out->count;
    out->count += (uint32_t)length;
    words[0] = (uint32_t)length << 16 | OPCODE_INFO[opcode].number;
    return words + 1;
}

/* Writes an instruction as it is, with a given result id. Not for branches and phis. */
void encode_inst(Writer *writer, WordVector *out, const Inst *inst, uint32_t result);
void write_annotations(Writer *writer, InstId target, uint32_t number);
/* Writes an instruction into the body, and its annotations. */
void write_inst(Writer *writer, InstId id);

/* Brings the functions up to date, and in line with the rules that passes are free to ignore. */
void conform_module(Module *module);
void order_phis(Function *function);

void write_function(Writer *writer, Function *function);

/* Writes the markers that put a location in force. Before phis and variables, only OpLine may stand. */
void write_location(Writer *writer, Location location);
void change_core_line(Writer *writer, InstId line);

static inline void write_core_line(Writer *writer, InstId id) {
    InstId line = inst_at(writer->module, id)->location.line;
    if (UNLIKELY(line | writer->location.line)) change_core_line(writer, line);
}

void write_records(Writer *writer, InstId holder);
/* Points the removed operands of global debug instructions at DebugInfoNone. */
void drop_dead_debug_operands(Module *module);

#endif
