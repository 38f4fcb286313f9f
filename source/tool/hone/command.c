#include "tool/hone/command.h"

#include "tool/common/platform.h"
#include "tool/hone/files.h"
#include "tool/hone/messages.h"

#include <stdlib.h>

enum { MAX_ARGUMENT_FILES = 1000 };

typedef struct Parser {
    Context *context;
    Command command;
    Words pending; /* the next word is the last */
    uint32_t files_read;
    bool skips_validation, only_files_follow;
} Parser;

static _Noreturn void refuse_word(Context *context, Word word, const char *cause) {
    if (word.file) fail(context, FAILURE_INVALID, "%s:%u: %s", word.file, word.line, cause);
    fail(context, FAILURE_INVALID, "%s", cause);
}

/* Is the word this option, alone or with "=VALUE"? */
static bool is_option(Word word, const char *name) {
    size_t length = strlen(name);
    return strncmp(word.text, name, length) == 0 && (!word.text[length] || word.text[length] == '=');
}

/* What follows the '=', or else the next word. */
static const char *take_value(Parser *parser, Word word) {
    const char *sign = strchr(word.text, '=');
    if (sign) return sign + 1;
    if (parser->pending.count) return POP(parser->pending).text;
    refuse_word(parser->context, word, format_string(parser->context, "%s needs a value", word.text));
}

static void take_path(Parser *parser, Word word, const char **path) {
    Context *context = parser->context;
    int length = (int)strcspn(word.text, "=");
    if (*path) refuse_word(context, word, format_string(context, "%.*s is given twice", length, word.text));
    *path = take_value(parser, word);
    bool is_flag = !word.text[length] && (*path)[0] == '-' && (*path)[1];
    if (!**path || is_flag)
        refuse_word(context, word, format_string(context, "%.*s needs a path", length, word.text));
}

/* In `--report *.spv`, the first module would be taken for the report, and lost. */
static void take_report_path(Parser *parser, Word word, const char **path) {
    take_path(parser, word, path);
    const char *objection = ends_with(*path, ".spv") || ends_with(*path, ".spvasm") ? "is named like"
                            : would_replace_module(*path)                           ? "holds"
                                                                                    : NULL;
    if (objection)
        refuse_word(parser->context, word,
                    format_string(parser->context, "%.*s names the file for a report, and %s %s a module",
                                  (int)strcspn(word.text, "="), word.text, *path, objection));
}

static void take_thread_count(Parser *parser, Word word) {
    const char *value = is_option(word, "-j") ? take_value(parser, word) : word.text + strlen("-j");
    char *end = NULL;
    long count = strtol(value, &end, 10);
    if (*end || count < 1 || count > MAX_THREADS)
        refuse_word(parser->context, word,
                    format_string(parser->context, "-j takes a number of threads from 1 to %d, not '%s'",
                                  MAX_THREADS, value));
    parser->command.thread_count = (uint32_t)count;
}

/* The file's words take the place of the one that names it. */
static void take_argument_file(Parser *parser, Word word, const char *path) {
    Context *context = parser->context;
    if (++parser->files_read > MAX_ARGUMENT_FILES)
        refuse_word(context, word, "there are too many argument files; does one name itself?");
    Bytes bytes = read_whole_file(context, path);
    Words words = split_words(context, name_of_input(path), bytes.data, bytes.size);
    while (words.count) {
        Word last = POP(words);
        PUSH(&context->arena, parser->pending, last);
    }
}

static void take_next_stage(Parser *parser, Word word) {
    const char *path = take_value(parser, word);
    Setting setting = {{.text = path}, read_module(parser->context, path, parser->command.input_rules)};
    PUSH(&parser->context->arena, parser->command.settings, setting);
}

static void take_profile(Parser *parser, Word word) {
    Command *command = &parser->command;
    take_path(parser, word, &command->profile);
    command->profile_text = read_whole_file(parser->context, command->profile);
}

/* The program has to know about a few of the library's flags. */
static void note_library_flag(Parser *parser, Word word) {
    Command *command = &parser->command;
    command->input_rules.relaxations |= relaxation_named(word.text);
    command->output_rules.relaxations |= relaxation_named(word.text);
    if (is_option(word, "--legalize-hlsl"))
        command->input_rules.relaxations |= relaxation_named("--before-hlsl-legalization");
    if (is_option(word, "--target-env"))
        command->input_rules.target = command->output_rules.target = strchr(word.text, '=') + 1;
    parser->skips_validation |= is_option(word, "--skip-validation");
    command->has_findings |= is_option(word, "--remarks") || is_option(word, "--explain-loops") ||
                             is_option(word, "--dot") || is_option(word, "--stats");
}

static void take_library_flag(Parser *parser, Word word) {
    if (is_option(word, "--specialize") || is_option(word, "--assume") ||
        is_option(word, "--set-spec-const-default-value") || is_option(word, "--target-env") ||
        is_option(word, "--disable") || is_option(word, "--stop-after") || is_option(word, "--entry-point") ||
        is_option(word, "--convert-to-sampled-image")) {
        const char *value = take_value(parser, word);
        word.text = format_string(parser->context, "%.*s=%s", (int)strcspn(word.text, "="), word.text, value);
    } else if (is_option(word, "--dot") && strchr(word.text, '=')) {
        take_report_path(parser, word, &parser->command.graph);
        word.text = "--dot";
    }
    note_library_flag(parser, word);
    PUSH(&parser->context->arena, parser->command.settings, (Setting){.word = word});
}

/* Is the word this option, which takes no value? */
static bool is_switch(const Parser *parser, Word word, const char *name) {
    if (!is_option(word, name)) return false;
    if (strchr(word.text, '='))
        refuse_word(parser->context, word, format_string(parser->context, "%s takes no value", name));
    return true;
}

static void take_option(Parser *parser, Word word) {
    Command *command = &parser->command;
    if (is_option(word, "-o"))
        take_path(parser, word, &command->output);
    else if (is_option(word, "--out-dir"))
        take_path(parser, word, &command->output_folder);
    else if (is_option(word, "--report"))
        take_report_path(parser, word, &command->report);
    else if (is_option(word, "-Oconfig"))
        take_argument_file(parser, word, take_value(parser, word));
    else if (is_option(word, "--next-stage"))
        take_next_stage(parser, word);
    else if (is_option(word, "--profile"))
        take_profile(parser, word);
    else if (word.text[1] == 'j')
        take_thread_count(parser, word);
    else if (is_switch(parser, word, "-S"))
        command->writes_text = true;
    else if (is_switch(parser, word, "--validate"))
        command->validates = command->has_findings = true;
    else if (is_switch(parser, word, "--help") || is_switch(parser, word, "-h"))
        command->wants_help = true;
    else if (is_switch(parser, word, "--version"))
        command->wants_version = true;
    else if (is_switch(parser, word, "--list-passes"))
        command->wants_passes = true;
    else if (strcmp(word.text, "--") == 0)
        parser->only_files_follow = true;
    else
        take_library_flag(parser, word);
}

Command parse_command(Context *context, int count, char **arguments) {
    Parser parser = {.context = context};
    for (int i = count - 1; i > 0; i--) PUSH(&context->arena, parser.pending, (Word){.text = arguments[i]});
    while (parser.pending.count && !is_question(&parser.command)) {
        Word word = POP(parser.pending);
        bool is_plain = parser.only_files_follow || !word.text[0] || !word.text[1];
        if (!is_plain && word.text[0] == '-')
            take_option(&parser, word);
        else if (!is_plain && word.text[0] == '@')
            take_argument_file(&parser, word, word.text + 1);
        else
            PUSH(&context->arena, parser.command.inputs, word.text);
    }
    parser.command.validates &= !parser.skips_validation;
    return parser.command;
}

void configure(Context *context, hone_optimizer *optimizer, const Command *command) {
    Bytes text = command->profile_text;
    if (command->profile &&
        hone_set_profile(optimizer, name_of_input(command->profile), text.data, text.size))
        fail(context, FAILURE_INVALID, "%s", hone_message(optimizer));
    FOR_EACH (Setting, setting, command->settings) {
        Binary stage = setting.next_stage;
        if (stage.words && hone_set_next_stage(optimizer, stage.words, stage.count))
            fail(context, FAILURE_INVALID, "%s: %s", name_of_input(setting.word.text),
                 hone_message(optimizer));
        if (!stage.words && hone_set_flag(optimizer, setting.word.text))
            refuse_word(context, setting.word, hone_message(optimizer));
    }
}
