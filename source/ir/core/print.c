/* Prints the IR like this:
 *
 *     %4: void = OpFunction 0 %3  ; "main"
 *     b2:  ; from b1 b3, merge b4, continue b3
 *         %21: f32x4 = OpFAdd %19 %20  ; NoContraction
 *         OpBranchConditional %22 -> b3 b4
 */
#include "ir/core/print.h"

#include "ir/ir.h"

static void print_string(const Printer *printer, const char *string) {
    append_text(printer->text, "\"");
    append_escaped(printer->text, string, ESCAPE_JSON);
    append_text(printer->text, "\"");
}

void print_id(const Printer *printer, InstId id) {
    uint32_t number = printer->shows_source_ids ? inst_at(printer->module, id)->source_id : (uint32_t)id;
    append_text(printer->text, "%%%u", number);
}

void print_label(const Printer *printer, BlockId block) {
    if (printer->shows_source_ids)
        print_id(printer, block_at(printer->module, block)->label);
    else
        append_text(printer->text, "b%u", (uint32_t)block);
}

static void print_numeric_type(const Printer *printer, const Type *type) {
    const char *letter = type->scalar_kind == TYPE_FLOAT ? "f" : type->is_signed ? "i" : "u";
    if (type->scalar_kind == TYPE_BOOL)
        append_text(printer->text, "bool");
    else
        append_text(printer->text, "%s%u", letter, type->width);
    if (type->kind == TYPE_MATRIX)
        append_text(printer->text, "x%u", type_at(printer->module, type->element)->length);
    if (type->length) append_text(printer->text, "x%u", type->length);
}

void print_type(const Printer *printer, TypeId id) {
    const Module *module = printer->module;
    const Type *type = type_at(module, id);
    if (type->kind == TYPE_POINTER && type->element) {
        append_text(printer->text, "*");
        type = type_at(module, type->element);
    }
    if (type->kind == TYPE_NONE || type->kind == TYPE_VOID) {
        append_text(printer->text, type->kind == TYPE_VOID ? "void" : "none");
    } else if (type->width) {
        print_numeric_type(printer, type);
    } else {
        append_text(printer->text, "%s", opcode_name(opcode_of(module, type->declaration)));
        print_id(printer, type->declaration);
    }
}

static void print_operands(const Printer *printer, const Inst *inst) {
    /* The signature of a branch counts labels, which are not operands here. */
    OperandWalk walk = walk_operands(is_terminator((Opcode)inst->opcode) ? OpNop : (Opcode)inst->opcode);
    for (uint32_t ids = 0, literals = 0; ids + literals < inst->operand_count + inst->literal_count;) {
        WordKind kind = walk_next(&walk);
        if (ids < inst->operand_count && (kind != WORD_LITERAL || literals == inst->literal_count)) {
            InstId value = resolve(printer->module, inst->operands[ids++]);
            if (!value) continue; /* the target of an annotation */
            append_text(printer->text, " ");
            print_id(printer, value);
            continue;
        }
        const uint32_t *word = &literals_of(inst)[literals++];
        if (kind != WORD_LITERAL || walk.letter != 's') {
            append_text(printer->text, *word > 0xffff ? " 0x%x" : " %u", *word);
        } else if (!walk.in_string) {
            append_text(printer->text, " ");
            print_string(printer, (const char *)word);
        }
        if (kind == WORD_LITERAL) walk_literal(&walk, *word);
    }
}

static void print_labels(const Printer *printer, const char *lead, const BlockVector *blocks) {
    FOR_EACH (BlockId, block, *blocks) {
        append_text(printer->text, "%s ", block_index ? "" : lead);
        print_label(printer, block);
    }
}

void print_inst(const Printer *printer, InstId id) {
    const Inst *inst = inst_at(printer->module, id);
    if (has_trait((Opcode)inst->opcode, TRAIT_HAS_RESULT)) {
        print_id(printer, id);
        if (inst->type) {
            append_text(printer->text, ": ");
            print_type(printer, inst->type);
        }
        append_text(printer->text, " = ");
    }
    append_text(printer->text, "%s", opcode_name((Opcode)inst->opcode));
    print_operands(printer, inst);
    const Block *block = block_at(printer->module, inst->block);
    if (block->last == id) print_labels(printer, " ->", &block->successors);
}

static void print_annotations(const Printer *printer, InstId id) {
    static const char *const FLAG_NAMES[COUNT_OF(FLAG_DECORATIONS)] = {
        "RelaxedPrecision", "NoContraction", "NonUniform", "NoSignedWrap", "NoUnsignedWrap"};
    const Module *module = printer->module;
    const char *separator = "  ; ";
    for (uint32_t bit = 0; bit < COUNT_OF(FLAG_NAMES); bit++) {
        if (!(inst_at(module, id)->flags >> bit & 1)) continue;
        append_text(printer->text, "%s%s", separator, FLAG_NAMES[bit]);
        separator = ", ";
    }
    FOR_EACH_ANNOTATION (annotation, module, id) {
        append_text(printer->text, "%s", separator);
        if (opcode_of(module, annotation) == OpName)
            print_string(printer, literal_string(module, annotation, 0));
        else
            print_inst(printer, annotation);
        separator = ", ";
    }
}

static void print_line(const Printer *printer, InstId id, const char *indent) {
    if (is_removed(printer->module, id)) return;
    append_text(printer->text, "%s", indent);
    print_inst(printer, id);
    print_annotations(printer, id);
    append_text(printer->text, "\n");
}

static void print_block(const Printer *printer, BlockId id) {
    const Block *block = block_at(printer->module, id);
    print_label(printer, id);
    append_text(printer->text, block->predecessors.count || block->merge ? ":  ;" : ":");
    print_labels(printer, " from", &block->predecessors);
    if (block->merge) {
        append_text(printer->text, block->predecessors.count ? ", merge " : " merge ");
        print_label(printer, block->merge);
    }
    if (block->continue_target) {
        append_text(printer->text, ", continue ");
        print_label(printer, block->continue_target);
    }
    if (block->hints) append_text(printer->text, ", control 0x%x", control_mask(printer->module, id));
    append_text(printer->text, "\n");
    FOR_EACH_INST (inst, printer->module, id) print_line(printer, inst, "    ");
}

void print_function(Text *text, const Function *function) {
    const Printer printer = {text, function->module, false};
    print_line(&printer, function->declaration, "");
    FOR_EACH (InstId, parameter, function->parameters) print_line(&printer, parameter, "    ");
    FOR_EACH (InstId, variable, function->variables) print_line(&printer, variable, "    ");
    FOR_EACH_BLOCK (block, function)
        if (!block_at(function->module, block)->is_removed) print_block(&printer, block);
}

void print_module(Text *text, const Module *module) {
    const Printer printer = {text, module, false};
    for (uint32_t section = 0; section < SECTION_TRAILER; section++)
        FOR_EACH (InstId, id, module->sections[section]) print_line(&printer, id, "");
    FOR_EACH (const Function *, function, module->functions) {
        if (is_removed(module, function->declaration)) continue;
        append_text(text, "\n");
        print_function(text, function);
    }
    FOR_EACH (InstId, id, module->sections[SECTION_TRAILER]) print_line(&printer, id, "");
}
