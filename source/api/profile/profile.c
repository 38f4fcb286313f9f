/* Reads the text of a profile, and names shaders by their hashes. */
#include "api/profile/profile.h"

#include "api/flags.h"
#include "binary/binary.h"
#include "support/text.h"

#include <stdlib.h>

enum { PROFILE_VERSION = 1, HASH_DIGITS = 16 };

static const char BLANKS[] = " \t\v\f";

/* Profiles store the result, so this function can never change. */
uint64_t hone_hash(const uint32_t *words, size_t count) {
    if (!words) return 0;
    bool is_swapped = count && swap_bytes(words[0]) == SPIRV_MAGIC;
    uint64_t hash = count;
    for (size_t i = 0; i < count; i++) {
        hash = (hash ^ (is_swapped ? swap_bytes(words[i]) : words[i])) * 0x9e3779b97f4a7c15;
        hash ^= hash >> 32;
    }
    return hash;
}

/* ---- The fields of a line ---- */

static uint32_t digit_value(char letter) {
    if (letter >= '0' && letter <= '9') return (uint32_t)(letter - '0');
    letter |= 'a' - 'A';
    return letter >= 'a' && letter <= 'f' ? (uint32_t)(letter - 'a' + 10) : UINT32_MAX;
}

static bool scan_digits(const char **text, uint32_t base, uint64_t *number) {
    const char *start = *text;
    *number = 0;
    for (uint32_t digit; (digit = digit_value(**text)) < base; ++*text) {
        if (*number > (UINT64_MAX - digit) / base) return false;
        *number = *number * base + digit;
    }
    return *text != start;
}

/* Reads "ID=BITS", and the comma after it if more follows. */
static bool scan_constant(const char **text, uint32_t *spec_id, uint64_t *bits) {
    if (!scan_number(text, spec_id) || *(*text)++ != '=') return false;
    bool is_hexadecimal = strncmp(*text, "0x", 2) == 0;
    if (is_hexadecimal) *text += 2;
    if (!scan_digits(text, is_hexadecimal ? 16 : 10, bits)) return false;
    return !**text || (*(*text)++ == ',' && **text);
}

bool find_line_value(const ProfileLine *line, uint32_t spec_id, uint64_t *bits) {
    const char *next = line->constants;
    uint32_t id = 0;
    for (uint64_t value = 0; scan_constant(&next, &id, &value) && id <= spec_id;) {
        if (id != spec_id) continue;
        *bits = value;
        return true;
    }
    return false;
}

void apply_line_flags(Options *options, const ProfileLine *line) {
    FloatMode asked = options->settings.float_mode;
    for (const char *next = line->flags; *next; next += *next == ' ') {
        size_t length = strcspn(next, " ");
        apply_flag(options, keep_string(options, next, length));
        next += length;
    }
    if (asked != FLOAT_DEFAULT) options->settings.float_mode = asked;
    if (line->treatment == TREATMENT_UNTOUCHED) options->settings.loop_hints = LOOP_HINTS_KEEP;
}

/* ---- Reading ---- */

typedef struct Reader {
    Context *context;
    Options *options; /* whose arena keeps the lines */
    const char *name;
    char *rest; /* of the current line */
    uint32_t number;
    bool has_version;
    ProfileLines lines;
} Reader;

static _Noreturn void refuse_line(const Reader *reader, const char *format, ...) PRINTF_LIKE(2, 3);
static _Noreturn void refuse_line(const Reader *reader, const char *format, ...) {
    Text cause = new_text(&reader->context->arena);
    va_list arguments;
    va_start(arguments, format);
    append_text_list(&cause, format, arguments);
    va_end(arguments);
    fail(reader->context, FAILURE_INVALID, "%.400s:%u: %s", reader->name, reader->number,
         text_string(&cause));
}

/* It is empty at the end of the line, and where a comment starts. */
static const char *next_word(Reader *reader) {
    char *word = reader->rest + strspn(reader->rest, BLANKS);
    if (*word == '#') return "";
    reader->rest = word + strcspn(word, BLANKS);
    if (*reader->rest) *reader->rest++ = '\0';
    return word;
}

static void read_version(Reader *reader, const char *first_word) {
    uint32_t version = 0;
    if (strcmp(first_word, "spirv-hone") != 0 || strcmp(next_word(reader), "profile") != 0 ||
        !read_number(next_word(reader), &version) || !version)
        refuse_line(reader, "not a profile: it does not start with 'spirv-hone profile 1'");
    if (version > PROFILE_VERSION)
        refuse_line(reader, "the profile has version %u, and spirv-hone %s reads only version %d", version,
                    hone_version(), PROFILE_VERSION);
    if (*next_word(reader)) refuse_line(reader, "only a comment may follow the version");
    reader->has_version = true;
}

static uint64_t read_hash(const Reader *reader, const char *word) {
    const char *end = word;
    uint64_t hash = 0;
    if (!scan_digits(&end, 16, &hash) || *end || end - word != HASH_DIGITS)
        refuse_line(reader, "expected a shader's hash of 16 hexadecimal digits, not '%.100s'", word);
    return hash;
}

static const char *read_constants(Reader *reader) {
    const char *word = next_word(reader), *next = word;
    bool has_values = strcmp(word, "*") != 0 && strcmp(word, "-") != 0;
    for (int64_t previous = -1; has_values; has_values = *next) {
        uint32_t spec_id = 0;
        uint64_t bits = 0;
        if (!scan_constant(&next, &spec_id, &bits))
            refuse_line(reader, "expected constants such as 0=64,1=0x3f800000, or - or *, not '%.100s'",
                        word);
        if (spec_id <= previous) refuse_line(reader, "constant %u is repeated or out of order", spec_id);
        previous = spec_id;
    }
    return keep_string(reader->options, word, strlen(word));
}

static Treatment read_treatment(Reader *reader) {
    static const char *const NAMES[] = {
        [TREATMENT_UNTOUCHED] = "untouched", [TREATMENT_OPEN] = "open", [TREATMENT_FROZEN] = "frozen"};
    const char *word = next_word(reader);
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        if (strcmp(word, NAMES[i]) == 0) return (Treatment)i;
    refuse_line(reader, "expected untouched, open or frozen, not '%.100s'", word);
}

static bool takes_flag(Options *options, const char *flag) {
    if (setjmp(options->arena->context->unwind)) return false;
    apply_flag(options, flag);
    return true;
}

static void check_flag(const Reader *reader, const char *flag) {
    Context *context = reader->context;
    Options trial = {.arena = &context->arena};
    jmp_buf outer;
    memcpy(outer, context->unwind, sizeof outer);
    bool is_taken = takes_flag(&trial, flag);
    memcpy(context->unwind, outer, sizeof outer);
    if (!is_taken && context->failure == FAILURE_MEMORY) fail(context, FAILURE_MEMORY, "out of memory");
    if (!is_taken) refuse_line(reader, "%s", context->message);
    if (trial.sets_constants || trial.assumptions.count || trial.reports)
        refuse_line(reader, "%.100s cannot stand in a profile; give it beside the profile", flag);
}

static const char *read_flags(Reader *reader) {
    Text flags = new_text(&reader->context->arena);
    for (const char *flag = next_word(reader); *flag; flag = next_word(reader)) {
        check_flag(reader, flag);
        append_text(&flags, "%s%s", flags.bytes.count ? " " : "", flag);
    }
    return keep_string(reader->options, text_string(&flags), flags.bytes.count);
}

static void read_shader(Reader *reader, const char *first_word) {
    ProfileLine line = {.hash = read_hash(reader, first_word), .number = reader->number};
    line.constants = read_constants(reader);
    line.treatment = read_treatment(reader);
    line.flags = read_flags(reader);
    if (line.treatment == TREATMENT_UNTOUCHED && *line.flags)
        refuse_line(reader, "an untouched shader takes no flags");
    PUSH(reader->options->arena, reader->lines, line);
}

static int compare_lines(const void *a, const void *b) {
    const ProfileLine *first = a, *second = b;
    if (first->hash != second->hash) return first->hash < second->hash ? -1 : 1;
    int order = strcmp(first->constants, second->constants);
    return order ? order : (first->number > second->number) - (first->number < second->number);
}

static void sort_lines(Reader *reader) {
    ProfileLine *lines = reader->lines.items;
    if (lines) qsort(lines, reader->lines.count, sizeof *lines, compare_lines);
    for (uint32_t i = 1; i < reader->lines.count; i++) {
        if (lines[i].hash != lines[i - 1].hash || strcmp(lines[i].constants, lines[i - 1].constants) != 0)
            continue;
        reader->number = lines[i].number;
        refuse_line(reader, "line %u is for the same shader and constants", lines[i - 1].number);
    }
}

typedef struct Source {
    const char *name, *text;
    size_t size;
} Source;

static void read_profile(hone_optimizer *optimizer, const void *argument) {
    const Source *source = argument;
    Reader reader = {&optimizer->context, &optimizer->options, .name = source->name};
    for (char *next = clean_text(reader.context, source->name, source->text, source->size); *next;) {
        reader.number++;
        reader.rest = next;
        next += strcspn(next, "\n");
        if (*next) *next++ = '\0';
        const char *word = next_word(&reader);
        if (!*word) continue;
        if (!reader.has_version)
            read_version(&reader, word);
        else if (strcmp(word, "device") != 0)
            read_shader(&reader, word);
    }
    if (!reader.has_version)
        fail(reader.context, FAILURE_INVALID, "%.400s: not a profile: it is empty", source->name);
    sort_lines(&reader);
    optimizer->options.profile = reader.lines;
    optimizer->options.has_profile = true;
}

hone_status hone_set_profile(hone_optimizer *optimizer, const char *name, const char *text, size_t size) {
    if (!optimizer || !name || (!text && size)) return refuse_null(optimizer, __func__);
    /* The arena holds the output of the last run, which has to stay. */
    ArenaMark mark = arena_mark(&optimizer->context.arena);
    hone_status status = attempt(optimizer, read_profile, &(Source){name, text, size});
    arena_rewind(&optimizer->context.arena, mark);
    return status;
}

ProfileLines lines_of_shader(const Options *options, uint64_t hash) {
    ProfileLines all = options->profile;
    uint32_t start = 0;
    for (uint32_t end = all.count; start < end;) {
        uint32_t middle = start + (end - start) / 2;
        if (all.items[middle].hash < hash)
            start = middle + 1;
        else
            end = middle;
    }
    uint32_t count = 0;
    while (start + count < all.count && all.items[start + count].hash == hash) count++;
    return (ProfileLines){count ? all.items + start : NULL, count, count};
}
