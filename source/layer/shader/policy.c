#include "layer/shader/policy.h"

#include "layer/shader/flags.h"
#include "layer/shader/profile.h"

#include <ctype.h>
#include <string.h>

/* ---- Lists of hashes, such as "3fa9, 80-bf". A prefix stands for all the hashes that start with it. ---- */

typedef struct HashRange {
    uint64_t first, last;
} HashRange;

static bool scan_prefix(const char **text, HashRange *range) {
    *range = (HashRange){0, UINT64_MAX};
    for (int shift = 60; shift >= 0 && isxdigit((unsigned char)**text); shift -= 4) {
        int letter = tolower((unsigned char)*(*text)++);
        range->first |= (uint64_t)(letter <= '9' ? letter - '0' : letter - 'a' + 10) << shift;
        range->last = range->first | (((uint64_t)1 << shift) - 1);
        if (!isxdigit((unsigned char)**text)) return true;
    }
    return false;
}

static bool scan_range(const char **text, HashRange *range) {
    if (!scan_prefix(text, range)) return false;
    if (**text != '-') return true;
    ++*text;
    HashRange end;
    bool is_whole = scan_prefix(text, &end);
    range->last = end.last;
    return is_whole && range->first <= range->last;
}

typedef enum Membership { LIST_LACKS, LIST_HOLDS, LIST_IS_MALFORMED } Membership;

static Membership look_in_list(const char *list, uint64_t hash) {
    Membership found = LIST_LACKS;
    for (HashRange range; *(list += strspn(list, "," WHITE_SPACE));) {
        if (!scan_range(&list, &range)) return LIST_IS_MALFORMED;
        if (range.first <= hash && hash <= range.last) found = LIST_HOLDS;
    }
    return found;
}

/* ---- The policy ---- */

static const char *flags_of(const Instance *instance) {
    return instance->settings.flags ? instance->settings.flags : "-O";
}

static bool check_list(const Log *log, const char *variable, const char *list) {
    if (!list || look_in_list(list, 0) != LIST_IS_MALFORMED) return true;
    log_problem(
        log,
        "no shader is optimized: %s: '%s' is not a list of hashes, prefixes and ranges, such as 3fa9,80-bf",
        variable, list);
    return false;
}

static bool check_flags(const Log *log, const char *flags) {
    hone_optimizer *optimizer = NULL;
    hone_status status = create_optimizer(flags, WITH_RECIPES, &optimizer);
    if (status != HONE_OK)
        log_problem(log, "no shader is optimized: SPIRV_HONE_FLAGS: %s", describe_failure(optimizer, status));
    hone_destroy(optimizer);
    if (status != HONE_OK) return false;
    const char *unwanted = find_constants_flag(flags);
    if (unwanted)
        log_problem(log,
                    "no shader is optimized: SPIRV_HONE_FLAGS: leave out %s, since the layer takes the "
                    "constants from each pipeline",
                    unwanted);
    return !unwanted;
}

void begin_policy(Instance *instance) {
    const LayerSettings *settings = &instance->settings;
    const Log *log = &instance->log;
    if (!check_flags(log, flags_of(instance)) || !check_list(log, "SPIRV_HONE_ONLY", settings->only) ||
        !check_list(log, "SPIRV_HONE_SKIP", settings->skip))
        return;
    if (settings->profile) instance->profile = open_profile(settings->profile, flags_of(instance), log);
    instance->optimizes = !settings->profile || instance->profile;
}

Strategy choose_by_settings(void *user, const Stage *stage) {
    const Instance *instance = user;
    const LayerSettings *settings = &instance->settings;
    uint64_t hash = stage->shader->hash;
    if (!instance->optimizes) return (Strategy){.flags = NULL};
    if ((settings->only && look_in_list(settings->only, hash) != LIST_HOLDS) ||
        (settings->skip && look_in_list(settings->skip, hash) == LIST_HOLDS)) {
        log_note(&instance->log, HASH_FORMAT ": left alone: it is filtered out", hash);
        return (Strategy){.flags = NULL};
    }
    return (Strategy){flags_of(instance), instance->profile ? FREEZE_AS_PROFILED : FREEZE_WHERE_IT_PAYS};
}
