/* The time of all pipelines that have the same shaders and constants. It outlives them. */
#ifndef HONE_LAYER_TIMING_ACCOUNTS_H
#define HONE_LAYER_TIMING_ACCOUNTS_H

#include "layer/timing/state.h"

typedef struct Use {
    uint64_t count;
    double seconds;
} Use;

/* A subject is a shader with its constants, written as race_protocol.h says. */
typedef struct Subjects {
    char **names; /* each differs, and is from malloc */
    uint32_t count;
} Subjects;

struct Account {
    Account *next;
    uint32_t number;
    Subjects subjects;
    Use creation;
    Use first, later; /* a driver may finish compiling at a pipeline's first use */
    Use told;         /* as much of `later` as the tuner knows */
};

/* From malloc, or null. */
char *name_subject(const Stage *stage);

/* Takes the name, which may be null, and gives its position. UINT32_MAX if there is no memory. */
uint32_t add_subject(Subjects *subjects, char *name);
void free_subjects(Subjects *subjects);

/* Takes the subjects. Null if there is no memory. */
Account *open_account(Timing *timing, Subjects subjects);
void close_accounts(Timing *timing);

/* Locked. */
void write_report(const Timing *timing, FILE *file);

#endif
