/* Prints the IR like this:
 *
 *     %4: void = OpFunction 0 %3  ; "main"
 *     b2:  ; from b1 b3, merge b4, continue b3
 *         %21: f32x4 = OpFAdd %19 %20  ; NoContraction
 *         OpBranchConditional %22 -> b3 b4
 */
#include "ir/print.h"

#include "ir/ir.h"

#include <stdio.h>

static void write_to_buffer(void *user, const char *text, size_t length) {
    TextBuffer *buffer = user;
    size_t room = buffer->capacity - 1 - buffer->length;
    if (length > room) length = room;
    memcpy(buffer->text + buffer->length, text, length);
    buffer->length += length;
    buffer->text[buffer->length] = '\0';
}

Printer printer_into(TextBuffer *buffer) {
    buffer->text[buffer->length] = '\0';
    return (Printer){.write = write_to_buffer, .user = buffer};
}

static void print_text(const Printer *printer, const char *text) {
    printer->write(printer->user, text, strlen(text));
}

void print_format(const Printer *printer, const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    print_text(printer, text);
}

static void print_string(const Printer *printer, const char *text) {
    print_text(printer, "\"");
    while (*text) {
        size_t plain = 0;
        while (text[plain] >= ' ' && text[plain] <= '~' && text[plain] != '"' && text[plain] != '\\') plain++;
        printer->write(printer->user, text, plain);
        text += plain;
        if (*text) print_format(printer, "\\x%02x", (unsigned char)*text++);
    }
    print_text(printer, "\"");
}

void print_id(const Printer *printer, const Module *module, InstId id) {
    print_format(printer, "%%%u", printer->shows_source_ids ? inst_at(module, id)->source_id : (uint32_t)id);
}

void print_label(const Printer *printer, const Module *module, BlockId block) {
    if (printer->shows_source_ids)
        print_id(printer, module, block_at(module, block)->label);
    else
        print_format(printer, "b%u", (uint32_t)block);
}

void print_type(const Printer *printer, const Module *module, TypeId id) {
    const Type *type = type_at(module, id);
    if (type->kind == TYPE_POINTER && type->element) {
        print_text(printer, "*");
        type = type_at(module, type->element);
    }
    if (type->kind <= TYPE_VOID) {
        print_text(printer, type->kind == TYPE_VOID ? "void" : "none");
    } else if (!type->width) {
        print_text(printer, opcode_name(opcode_of(module, type->declaration)) + strlen("OpType"));
        print_id(printer, module, type->declaration);
    } else {
        if (type->scalar_kind == TYPE_BOOL)
            print_text(printer, "bool");
        else
            print_format(printer, "%s%u",
                         type->scalar_kind == TYPE_FLOAT ? "f"
                         : type->is_signed               ? "i"
                                                         : "u",
                         type->width);
        if (type->kind == TYPE_MATRIX) print_format(printer, "x%u", type_at(module, type->element)->length);
        if (type->length) print_format(printer, "x%u", type->length);
    }
}

/* Where the labels of an instruction are not operands, its signature does not describe it. */
static bool follows_signature(Opcode opcode) {
    return opcode != OpSwitch && opcode != OpBranchConditional && opcode != OpLoopMerge &&
           opcode != OpSelectionMerge;
}

static void print_operands(const Printer *printer, const Module *module, const Inst *inst) {
    OperandWalk walk = walk_operands(follows_signature((Opcode)inst->opcode) ? (Opcode)inst->opcode : OpNop);
    for (uint32_t ids = 0, literals = 0; ids + literals < inst->operand_count + inst->literal_count;) {
        WordKind kind = walk_next(&walk);
        if (ids < inst->operand_count && (kind != WORD_LITERAL || literals == inst->literal_count)) {
            InstId value = resolve(module, inst->operands[ids++]);
            if (!value) continue; /* the target of an annotation */
            print_text(printer, " ");
            print_id(printer, module, value);
            continue;
        }
        const uint32_t *word = &literals_of(inst)[literals++];
        if (kind != WORD_LITERAL || walk.letter != 's') {
            print_format(printer, *word > 0xffff ? " 0x%x" : " %u", *word);
        } else if (!walk.in_string) {
            print_text(printer, " ");
            print_string(printer, (const char *)word);
        }
        if (kind == WORD_LITERAL) walk_literal(&walk, *word);
    }
}

static void print_labels(const Printer *printer, const Module *module, const char *lead,
                         const BlockVector *blocks) {
    if (blocks->count) print_text(printer, lead);
    FOR_EACH (BlockId, block, *blocks) {
        print_text(printer, " ");
        print_label(printer, module, block);
    }
}

void print_inst(const Printer *printer, const Module *module, InstId id) {
    const Inst *inst = inst_at(module, id);
    if (has_trait((Opcode)inst->opcode, TRAIT_HAS_RESULT)) {
        print_id(printer, module, id);
        if (inst->type) {
            print_text(printer, ": ");
            print_type(printer, module, inst->type);
        }
        print_text(printer, " = ");
    }
    print_text(printer, opcode_name((Opcode)inst->opcode));
    print_operands(printer, module, inst);
    const Block *block = block_at(module, inst->block);
    if (block->last == id) print_labels(printer, module, " ->", &block->successors);
}

static void print_line(const Printer *printer, const Module *module, InstId id, const char *indent) {
    static const char *const FLAG_NAMES[COUNT_OF(FLAG_DECORATIONS)] = {
        "RelaxedPrecision", "NoContraction", "NonUniform", "NoSignedWrap", "NoUnsignedWrap"};
    if (is_removed(module, id)) return;
    print_text(printer, indent);
    print_inst(printer, module, id);
    const char *separator = "  ; ";
    for (uint32_t bit = 0; bit < COUNT_OF(FLAG_NAMES); bit++) {
        if (!(inst_at(module, id)->flags >> bit & 1)) continue;
        print_format(printer, "%s%s", separator, FLAG_NAMES[bit]);
        separator = ", ";
    }
    FOR_EACH_ANNOTATION (annotation, module, id) {
        print_text(printer, separator);
        if (opcode_of(module, annotation) == OpName)
            print_string(printer, literal_string(module, annotation, 0));
        else
            print_inst(printer, module, annotation);
        separator = ", ";
    }
    print_text(printer, "\n");
}

static void print_block(const Printer *printer, const Module *module, BlockId id) {
    const Block *block = block_at(module, id);
    print_label(printer, module, id);
    print_text(printer, block->predecessors.count || block->merge ? ":  ;" : ":");
    print_labels(printer, module, " from", &block->predecessors);
    if (block->merge) {
        print_text(printer, block->predecessors.count ? ", merge " : " merge ");
        print_label(printer, module, block->merge);
    }
    if (block->continue_target) {
        print_text(printer, ", continue ");
        print_label(printer, module, block->continue_target);
    }
    if (block->hints) print_format(printer, ", control 0x%x", control_mask(module, id));
    print_text(printer, "\n");
    FOR_EACH_INST (inst, module, id) print_line(printer, module, inst, "    ");
}

void print_function(const Printer *printer, const Function *function) {
    const Module *module = function->module;
    print_line(printer, module, function->declaration, "");
    FOR_EACH (InstId, parameter, function->parameters) print_line(printer, module, parameter, "    ");
    FOR_EACH (InstId, variable, function->variables) print_line(printer, module, variable, "    ");
    FOR_EACH_BLOCK (block, function)
        if (!block_at(module, block)->is_removed) print_block(printer, module, block);
}

void print_module(const Printer *printer, const Module *module) {
    for (uint32_t section = 0; section < SECTION_TRAILER; section++)
        FOR_EACH (InstId, id, module->sections[section]) print_line(printer, module, id, "");
    FOR_EACH (const Function *, function, module->functions) {
        if (is_removed(module, function->declaration)) continue;
        print_text(printer, "\n");
        print_function(printer, function);
    }
    FOR_EACH (InstId, id, module->sections[SECTION_TRAILER]) print_line(printer, module, id, "");
}
