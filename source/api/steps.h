/* What flags build: options, and an ordered list of steps that each run one pass or one recipe.
 *
 * The flag of a single pass stands in that pass's row of pass/table.def. Any other is a Flag:
 *
 *     {"--loop-unswitch", .function_pass = unswitch_loops},
 *     {"--loop-unroll-partial", .value = VALUE_REQUIRED, .take = take_number},
 *
 * where `take` reads the value, and calls add_step() or sets an option. It refuses a bad value with
 * refuse_value(), which unwinds and undoes all that the flag has done.
 */
#ifndef HONE_API_STEPS_H
#define HONE_API_STEPS_H

#include "spirv-hone/hone.h"

#include "pass/pass.h"
#include "support/scan.h"

typedef struct Step Step;

/* One of the four functions is set, or else `pass`. An action is a recipe that reads an argument from its
 * step, and the goal that it sets lasts until it returns. */
struct Step {
    const char *name;
    ModulePass *module_pass;
    FunctionPass *function_pass;
    bool (*module_action)(Module *module, const Step *step);
    bool (*function_action)(Function *function, const Step *step);
    const Pass *pass; /* its value, if it has one, is the data */
    uint32_t numbers[2];
    const void *data; /* static, or from keep_bytes() */
    bool legalizes;   /* so the input is HLSL, whatever it says */
    bool never_grows; /* it is undone if it leaves the module larger */
};

/* What a run says besides its output. */
enum {
    REPORT_STATS = 1 << 0,
    REPORT_PASS_TIMES = 1 << 1,
    REPORT_EACH_PASS = 1 << 2,
    REPORT_REMARKS = 1 << 3,
    REPORT_REMARKS_AS_JSON = 1 << 4,
    REPORT_LOOPS = 1 << 5,
    REPORT_GRAPH = 1 << 6
};

typedef struct TargetEnvironment {
    const char *name;
    uint32_t newest_version; /* of SPIR-V */
} TargetEnvironment;

typedef VECTOR(Step) Steps;

/* Of --specialize or --assume. The key says which constant or member. */
typedef struct Assignment {
    const char *key, *value;
} Assignment;

typedef struct ProfileLine ProfileLine;
typedef VECTOR(ProfileLine) ProfileLines;

typedef struct Options {
    Arena *arena; /* lives as long as the optimizer */
    Steps steps;
    Settings settings;
    const TargetEnvironment *target; /* null if none was named */
    uint32_t reports;
    uint32_t peeling_threshold; /* 0 stands for the default */
    bool skips_validation;
    bool has_essential_flag;
    bool is_input_verified;
    bool has_profile;
    ProfileLines profile; /* sorted by hash, and then by constants */

    VECTOR(Assignment) assignments, assumptions;
    const hone_specialization_info *variant; /* for hone_specialize() */
    const char *kept_assumptions; /* and those that its module was loaded with: see assumptions.h */
    size_t kept_size;
    bool sets_constants, freezes_all;
    bool leaves_variant_open; /* its values only become the defaults */
} Options;

typedef enum FlagValue { VALUE_NONE, VALUE_OPTIONAL, VALUE_REQUIRED } FlagValue;

typedef struct Flag Flag;

/* One of the three functions is set. A table ends with a flag that has no name. */
struct Flag {
    const char *name;
    ModulePass *module_pass;
    FunctionPass *function_pass;
    void (*take)(Options *options, const Flag *flag, const char *value); /* null where no value was given */
    FlagValue value;
    uint32_t argument; /* for a `take` that serves several flags */
    bool is_essential; /* the module is of no use without its work, so it may not come back unchanged */
};

void add_step(Options *options, Step step);

/* A copy that lives as long as the options. */
const void *keep_bytes(Options *options, const void *bytes, size_t size);
const char *keep_string(Options *options, const char *start, size_t length);

/* "--flag takes <expected>, not '<value>'" */
_Noreturn void refuse_value(Options *options, const Flag *flag, const char *value, const char *expected);

/* A value that is one whole number, no smaller than `least`. Refuses any other. */
uint32_t number_value(Options *options, const Flag *flag, const char *value, uint32_t least);

void run_step(Module *module, const Step *step);

#endif
