/* A profile: for each shader and its constants, the flags that take the place of -O. See docs/tuning.md. */
#ifndef HONE_API_PROFILE_PROFILE_H
#define HONE_API_PROFILE_PROFILE_H

#include "api/optimizer.h"

typedef enum Treatment { TREATMENT_UNTOUCHED, TREATMENT_OPEN, TREATMENT_FROZEN } Treatment;

struct ProfileLine {
    uint64_t hash;
    const char *constants; /* "*", "-", or "ID=BITS,ID=BITS" */
    const char *flags;     /* one space between two */
    Treatment treatment;
    uint32_t number; /* in the file */
};

/* The lines of one shader. */
ProfileLines lines_of_shader(const Options *options, uint64_t hash);

static inline bool is_for_any_values(const ProfileLine *line) { return line->constants[0] == '*'; }

/* Leaves `bits` alone if the line gives the constant no value. */
bool find_line_value(const ProfileLine *line, uint32_t spec_id, uint64_t *bits);

/* Adds the line's passes to the options, and its settings, though a float mode that is set already stays. */
void apply_line_flags(Options *options, const ProfileLine *line);

#endif
