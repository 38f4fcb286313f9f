/* Which line of a profile a run or a variant follows. */
#ifndef HONE_API_PROFILE_TUNING_H
#define HONE_API_PROFILE_TUNING_H

#include "api/profile/profile.h"
#include "api/specialization.h"

/* What a profile says of one shader. */
typedef struct Tuning {
    uint64_t hash;
    ProfileLines lines;
    ConstantValues constants; /* listed only if there are lines */
} Tuning;

/* The constants are in the context's arena. Fails as a run does if the module or a value is bad. */
Tuning find_tuning(hone_optimizer *optimizer, const Options *options, Words input);

/* The line for a pipeline with these values, in which any other constant has its default. May be null. */
const ProfileLine *line_for_variant(const Tuning *tuning, const hone_specialization_info *info);

void note_missing_line(Context *context, const Tuning *tuning);

/* The options with the line's flags in the place of -O and -Os, or with nothing there if `line` is null. The
 * result is in the context's arena. */
Options replace_recipes(Context *context, const Options *options, const ProfileLine *line);

/* The options for a run whose output is to serve every value of the constants that stay open. */
Options follow_profile(hone_optimizer *optimizer, const Options *options, Words input);

#endif
