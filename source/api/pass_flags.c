#include "api/pass_flags.h"

static void take_pass(Options *options, const Flag *flag, const char *value) {
    const Pass *pass = &PASSES[flag->argument];
    const char *expected = value ? pass->syntax(value) : NULL;
    if (expected) refuse_value(options, flag, value, expected);
    add_step(options, (Step){keep_bytes(options, flag->name, strlen(flag->name) + 1), .pass = pass,
                             .data = value ? keep_bytes(options, value, strlen(value) + 1) : NULL});
}

bool next_pass_flag(PassFlagCursor *cursor) {
    const char *text = cursor->usage ? cursor->usage + cursor->usage_length : PASSES[0].flags;
    while (!text || !*text) {
        if (++cursor->row == PASS_COUNT) return false;
        text = PASSES[cursor->row].flags;
    }
    text += *text == ' ';
    size_t length = strcspn(text, " =[");
    memcpy(cursor->name, text, length);
    cursor->name[length] = 0;
    cursor->usage = text;
    cursor->usage_length = (uint32_t)strcspn(text, " ");
    FlagValue value = text[length] == '='   ? VALUE_REQUIRED
                      : text[length] == '[' ? VALUE_OPTIONAL
                                            : VALUE_NONE;
    cursor->flag = (Flag){cursor->name, .take = take_pass, .value = value, .argument = cursor->row,
                          .is_essential = PASSES[cursor->row].is_essential};
    return true;
}

static PassId pass_named(Context *context, const char *name, size_t length) {
    for (uint32_t row = 0; row < PASS_COUNT; row++)
        if (strncmp(PASSES[row].name, name, length) == 0 && !PASSES[row].name[length]) return (PassId)row;
    fail(context, FAILURE_INVALID,
         "--disable: no pass is named '%.*s'; spirv-hone --list-passes names them all",
         length < LONGEST_FLAG ? (int)length : LONGEST_FLAG, name);
}

static void take_disabled(Options *options, const Flag *flag, const char *value) {
    (void)flag;
    do {
        size_t length = strcspn(value, ",");
        disable_pass(&options->settings, pass_named(options->arena->context, value, length));
        value += length;
    } while (*value++);
}

static void take_limit(Options *options, const Flag *flag, const char *value) {
    options->settings.pass_limit = number_value(options, flag, value, 0);
    options->settings.limits_passes = true;
}

const Flag SELECTION_FLAGS[] = {{"--disable", .take = take_disabled, .value = VALUE_REQUIRED},
                                {"--stop-after", .take = take_limit, .value = VALUE_REQUIRED},
                                {0}};
