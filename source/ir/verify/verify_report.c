/* Words the verifier's messages:
 *
 *     function %4 "main", block %5: `%12: f32 = OpFAdd %9 %10`: operand 2 has type i32, and needs ...
 */
#include "ir/core/print.h"
#include "ir/verify/verifier.h"

/* A long name or a long instruction must leave room for the cause. */
enum { LONGEST_QUOTATION = 160 };

static void shorten(Text *text, uint32_t start) {
    uint32_t end = start + LONGEST_QUOTATION;
    if (text->bytes.count <= end) return;
    while ((text->bytes.items[end] & 0xc0) == 0x80) end--; /* not inside a UTF-8 character */
    text->bytes.count = end;
    append_text(text, "...");
}

static void print_function_place(const Printer *printer, const Function *function, BlockId block) {
    append_text(printer->text, "function ");
    print_id(printer, function->declaration);
    const char *name = name_of(printer->module, function->declaration);
    if (name) {
        append_text(printer->text, " \"");
        uint32_t start = printer->text->bytes.count;
        append_escaped(printer->text, name, ESCAPE_TERMINAL);
        shorten(printer->text, start);
        append_text(printer->text, "\"");
    }
    if (block) {
        append_text(printer->text, ", block ");
        print_label(printer, block);
    }
    append_text(printer->text, ": ");
}

static void print_place(const Printer *printer, const Verifier *verifier) {
    if (verifier->pass_name) append_text(printer->text, "after %s: ", verifier->pass_name);
    if (verifier->function) print_function_place(printer, verifier->function, verifier->block);
    if (!verifier->inst) return;
    append_text(printer->text, "`");
    uint32_t start = printer->text->bytes.count;
    print_inst(printer, verifier->inst);
    shorten(printer->text, start);
    append_text(printer->text, "`: ");
}

void reject_as(const Verifier *verifier, Failure failure, const char *cause, ...) {
    Text text = new_text(verifier->module->scratch);
    const Printer printer = {&text, verifier->module, !verifier->pass_name};
    print_place(&printer, verifier);
    va_list arguments;
    va_start(arguments, cause);
    for (const char *next = cause; *next; next++) {
        switch (*next == '%' ? *++next : '\0') {
        case 'I': print_id(&printer, va_arg(arguments, InstId)); break;
        case 'B': print_label(&printer, va_arg(arguments, BlockId)); break;
        case 'T': print_type(&printer, va_arg(arguments, TypeId)); break;
        case 'u': append_text(&text, "%u", va_arg(arguments, uint32_t)); break;
        case 's': append_text(&text, "%s", va_arg(arguments, const char *)); break;
        default: append_text(&text, "%c", *next);
        }
    }
    va_end(arguments);
    fail(verifier->module->context, verifier->pass_name ? FAILURE_INTERNAL : failure, "%s",
         text_string(&text));
}
