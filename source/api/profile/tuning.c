#include "api/profile/tuning.h"

#include "api/flags.h"
#include "api/run.h"
#include "support/text.h"

#include <inttypes.h>

Tuning find_tuning(hone_optimizer *optimizer, const Options *options, Words input) {
    Tuning tuning = {.hash = hone_hash(input.items, input.count)};
    tuning.lines = lines_of_shader(options, tuning.hash);
    if (tuning.lines.count)
        tuning.constants = list_constant_values(optimizer, options, read_input(optimizer, options, input));
    return tuning;
}

static uint64_t value_in_line(const ProfileLine *line, const ConstantValue *constant) {
    uint64_t bits = constant->default_bits;
    find_line_value(line, constant->spec_id, &bits);
    return constant->is_bool ? bits != 0 : bits;
}

static bool suits_variant(const Tuning *tuning, const ProfileLine *line,
                          const hone_specialization_info *info) {
    FOR_EACH (ConstantValue, constant, tuning->constants)
        if (value_in_line(line, &constant) != value_in_variant(&constant, info)) return false;
    return true;
}

static const ProfileLine *line_for_any_values(const Tuning *tuning) {
    return tuning->lines.count && is_for_any_values(tuning->lines.items) ? tuning->lines.items : NULL;
}

const ProfileLine *line_for_variant(const Tuning *tuning, const hone_specialization_info *info) {
    for (uint32_t i = 0; i < tuning->lines.count; i++) {
        const ProfileLine *line = &tuning->lines.items[i];
        if (!is_for_any_values(line) && suits_variant(tuning, line, info)) return line;
    }
    return line_for_any_values(tuning);
}

void note_missing_line(Context *context, const Tuning *tuning) {
    warn(context, "the profile has no line for shader %016" PRIx64 "%s, so it gets the ordinary flags",
         tuning->hash, tuning->lines.count ? " with these constants" : "");
}

Options replace_recipes(Context *context, const Options *options, const ProfileLine *line) {
    Options result = *options;
    result.arena = &context->arena;
    result.steps = (Steps){0};
    uint32_t place = options->steps.count;
    for (uint32_t i = 0; i < options->steps.count; i++)
        if (is_recipe(&options->steps.items[i])) place = i;
    for (uint32_t i = 0; i <= options->steps.count; i++) {
        if (i == place && line) apply_line_flags(&result, line);
        if (i < options->steps.count && !is_recipe(&options->steps.items[i]))
            add_step(&result, options->steps.items[i]);
    }
    return result;
}

/* ---- One output for all values of the open constants ---- */

static bool suits_frozen_values(const Tuning *tuning, const Options *options, const ProfileLine *line) {
    FOR_EACH (ConstantValue, constant, tuning->constants)
        if ((constant.is_frozen || options->freezes_all) && value_in_line(line, &constant) != constant.bits)
            return false;
    return true;
}

/* The flags that would freeze the remaining constants at the line's values. It is empty if none remains. */
static const char *spell_open_constants(Context *context, const Tuning *tuning, const Options *options,
                                        const ProfileLine *line) {
    Text text = new_text(&context->arena);
    FOR_EACH (ConstantValue, constant, tuning->constants) {
        if (constant.is_frozen || options->freezes_all) continue;
        uint64_t bits = value_in_line(line, &constant);
        append_text(&text, " --specialize %u=", constant.spec_id);
        if (constant.is_bool || (constant.is_integer && !(bits >> (constant.width - 1))))
            append_text(&text, "%" PRIu64, bits);
        else
            append_text(&text, "bits0x%" PRIx64, bits);
    }
    return text_string(&text);
}

/* Any line that suits the frozen values may be the one that the program needs, so all of those must agree. */
static const ProfileLine *line_for_run(Context *context, const Tuning *tuning, const Options *options) {
    const ProfileLine *first = NULL, *general = line_for_any_values(tuning);
    for (uint32_t i = 0; i < tuning->lines.count; i++) {
        const ProfileLine *line = &tuning->lines.items[i];
        if (line == general || !suits_frozen_values(tuning, options, line)) continue;
        if (!first) first = line;
        if (strcmp(line->flags, first->flags) == 0) continue;
        const char *choice = spell_open_constants(context, tuning, options, line);
        if (!*choice) break; /* both spell the same values, and a variant takes the first too */
        if (general) return general;
        warn(context,
             "lines %u and %u of the profile give this shader different flags for different constants, so it "
             "gets the ordinary flags; choose line %u with%s",
             first->number, line->number, line->number, choice);
        return NULL;
    }
    if (!first && !general) note_missing_line(context, tuning);
    if (!first) return general;
    const char *open = spell_open_constants(context, tuning, options, first);
    if (*open && general) return general;
    if (*open && first->treatment == TREATMENT_FROZEN)
        warn(context, "line %u of the profile is for frozen constants, and they stay open without%s",
             first->number, open);
    return first;
}

Options follow_profile(hone_optimizer *optimizer, const Options *options, Words input) {
    Tuning tuning = find_tuning(optimizer, options, input);
    const ProfileLine *line = line_for_run(&optimizer->context, &tuning, options);
    return line ? replace_recipes(&optimizer->context, options, line) : *options;
}
