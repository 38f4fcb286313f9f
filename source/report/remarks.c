#include "report/remarks.h"

typedef struct Remark {
    const char *pass, *message;
    bool is_applied;
} Remark;

typedef struct SourceLine {
    const char *file; /* null without line info */
    uint32_t line;
} SourceLine;

/* Names are taken when the first remark is made, because the loop and its function may go afterwards. */
typedef struct LoopRemarks {
    BlockId header; /* NO_BLOCK for a remark on one instruction */
    SourceLine source;
    const char *function, *place;
    uint32_t id;
    VECTOR(Remark) remarks;
} LoopRemarks;

struct RemarkLog {
    Arena *arena;
    VECTOR(LoopRemarks) loops;
    HashTable by_header; /* positions in `loops`, plus one */
};

RemarkLog *new_remark_log(Context *context) {
    RemarkLog *log = NEW_ZEROED(&context->arena, RemarkLog, 1);
    log->arena = &context->arena;
    log->by_header = hash_table(log->arena, 8);
    return log;
}

static SourceLine line_of_marker(const Module *module, InstId marker) {
    enum { MARKER_SOURCE, MARKER_FIRST_LINE };
    if (is_removed(module, marker)) return (SourceLine){0}; /* there was none, or it has been stripped */
    InstId file = operand(module, marker, MARKER_SOURCE);
    uint64_t line = 0;
    if (opcode_of(module, marker) == OpLine) {
        line = literal(module, marker, 0);
    } else {
        scalar_constant(module, operand(module, marker, MARKER_FIRST_LINE), &line);
        if (opcode_of(module, file) == DebugSource) file = sole_operand(module, file);
    }
    if (opcode_of(module, file) != OpString || !*literal_string(module, file, 0)) return (SourceLine){0};
    return (SourceLine){literal_string(module, file, 0), (uint32_t)line};
}

/* Compilers put the line of the loop statement on its header, or else on the test that follows. */
static SourceLine line_of_loop(const Module *module, BlockId header) {
    InstId marker = inst_at(module, terminator_of(module, header))->location.line;
    BlockId body = block_at(module, header)->successors.items[0];
    FOR_EACH_INST (id, module, body)
        if (!marker) marker = inst_at(module, id)->location.line;
    return line_of_marker(module, marker);
}

void append_name(Text *text, const Module *module, InstId id, Escape escape) {
    const char *name = name_of(module, id);
    if (name && *name)
        append_escaped(text, name, escape);
    else if (inst_at(module, id)->source_id)
        append_text(text, "%%%u", inst_at(module, id)->source_id);
    else
        append_text(text, "%%new%u", (uint32_t)id);
}

static void append_source_place(Text *text, const Function *function, SourceLine source, uint32_t id,
                                Escape escape) {
    if (source.file) {
        append_escaped(text, source.file, escape);
        append_text(text, ":%u", source.line);
    } else {
        append_name(text, function->module, function->declaration, escape);
        append_text(text, ":%%%u", id);
    }
}

void append_loop_place(Text *text, const Function *function, BlockId header, Escape escape) {
    const Module *module = function->module;
    append_source_place(text, function, line_of_loop(module, header), block_at(module, header)->source_id,
                        escape);
}

static LoopRemarks *add_entry(const Function *function, SourceLine source, uint32_t id) {
    RemarkLog *log = function->module->settings.remarks;
    Text name = new_text(log->arena), place = new_text(log->arena);
    append_name(&name, function->module, function->declaration, ESCAPE_JSON);
    append_source_place(&place, function, source, id, ESCAPE_TERMINAL);
    LoopRemarks entry = {
        .source = source, .function = text_string(&name), .place = text_string(&place), .id = id};
    PUSH(log->arena, log->loops, entry);
    return &LAST(log->loops);
}

static LoopRemarks *remarks_of(const Function *function, BlockId header) {
    const Module *module = function->module;
    RemarkLog *log = module->settings.remarks;
    uint32_t hash = hash_mix(0, header);
    HashSlot *slot = hash_first(&log->by_header, hash);
    while (slot->value && log->loops.items[slot->value - 1].header != header)
        slot = hash_next(&log->by_header, slot, hash);
    if (slot->value) return &log->loops.items[slot->value - 1];

    add_entry(function, line_of_loop(module, header), block_at(module, header)->source_id)->header = header;
    hash_fill(&log->by_header, slot, hash, log->loops.count);
    return &LAST(log->loops);
}

PRINTF_LIKE(4, 0)
static void add_remark(const Function *function, BlockId header, Remark remark, const char *format,
                       va_list arguments) {
    Arena *arena = function->module->settings.remarks->arena;
    LoopRemarks *loop = remarks_of(function, header);
    Text message = new_text(arena);
    append_text_list(&message, format, arguments);
    remark.message = text_string(&message);
    uint32_t kept = 0;
    bool is_news = true;
    FOR_EACH (Remark, earlier, loop->remarks) {
        bool is_same_pass = strcmp(earlier.pass, remark.pass) == 0;
        if (is_same_pass && !earlier.is_applied) continue;
        if (is_same_pass) is_news &= remark.is_applied && strcmp(earlier.message, remark.message) != 0;
        loop->remarks.items[kept++] = earlier;
    }
    loop->remarks.count = kept;
    if (is_news) PUSH(arena, loop->remarks, remark);
}

void remark_applied(const Function *function, BlockId header, const char *pass, const char *format, ...) {
    if (!wants_remarks(function->module)) return;
    va_list arguments;
    va_start(arguments, format);
    add_remark(function, header, (Remark){.pass = pass, .is_applied = true}, format, arguments);
    va_end(arguments);
}

void remark_refused(const Function *function, BlockId header, const char *pass, const char *format, ...) {
    if (!wants_remarks(function->module)) return;
    va_list arguments;
    va_start(arguments, format);
    add_remark(function, header, (Remark){.pass = pass}, format, arguments);
    va_end(arguments);
}

void remark_on_inst(const Function *function, InstId id, const char *pass, const char *message) {
    const Module *module = function->module;
    RemarkLog *log = module->settings.remarks;
    const Inst *inst = inst_at(module, id);
    LoopRemarks *entry = add_entry(function, line_of_marker(module, inst->location.line), inst->source_id);
    PUSH(log->arena, entry->remarks, ((Remark){.pass = pass, .message = message}));
}

static void append_as_text(Text *text, const LoopRemarks *loop) {
    append_text(text, "%s: remark: ", loop->place);
    FOR_EACH (Remark, remark, loop->remarks)
        append_text(text, "%s%s", remark_index ? "; " : "", remark.message);
    append_text(text, "\n");
}

static void append_as_json(Text *text, const LoopRemarks *loop) {
    append_text(text, "{");
    if (loop->source.file) {
        append_text(text, "\"file\": \"");
        append_escaped(text, loop->source.file, ESCAPE_JSON);
        append_text(text, "\", \"line\": %u, ", loop->source.line);
    }
    append_text(text, "\"function\": \"%s\", \"id\": %u, \"remarks\": [", loop->function, loop->id);
    FOR_EACH (Remark, remark, loop->remarks) {
        append_text(text, "%s{\"pass\": \"%s\", \"applied\": %s, \"message\": \"", remark_index ? ", " : "",
                    remark.pass, remark.is_applied ? "true" : "false");
        append_escaped(text, remark.message, ESCAPE_JSON);
        append_text(text, "\"}");
    }
    append_text(text, "]}\n");
}

/* Inlining and unrolling copy loops, and copies that fared alike share a line. */
static bool is_new_line(HashTable *seen, const Text *text, uint32_t start) {
    const char *bytes = text->bytes.items;
    uint32_t hash = 0, length = text->bytes.count - start;
    for (uint32_t i = 0; i < length; i++) hash = hash_mix(hash, (unsigned char)bytes[start + i]);
    HashSlot *slot = hash_first(seen, hash);
    while (slot->value && memcmp(bytes + slot->value - 1, bytes + start, length) != 0)
        slot = hash_next(seen, slot, hash);
    if (slot->value) return false;
    hash_fill(seen, slot, hash, start + 1);
    return true;
}

const char *format_remarks(const RemarkLog *log, RemarkFormat format) {
    Text text = new_text(log->arena);
    HashTable seen = hash_table(log->arena, log->loops.count);
    FOR_EACH (LoopRemarks, loop, log->loops) {
        uint32_t start = text.bytes.count;
        (format == REMARKS_AS_JSON ? append_as_json : append_as_text)(&text, &loop);
        if (is_new_line(&seen, &text, start)) continue;
        text.bytes.count = start;
        text.bytes.items[start] = '\0';
    }
    return text_string(&text);
}
