#include "layer/timing/accounts.h"

#include "layer/shader/constants.h"
#include "layer/timing/race.h"

#include <stdlib.h>
#include <string.h>

/* The entry with the least id from `least` on, or null. */
static const VkSpecializationMapEntry *next_entry(const Stage *stage, uint64_t least) {
    const VkSpecializationMapEntry *next = NULL;
    for (uint32_t i = 0; stage->constants && i < stage->constants->mapEntryCount; i++) {
        const VkSpecializationMapEntry *entry = &stage->constants->pMapEntries[i];
        if (entry->constantID >= least && (!next || entry->constantID < next->constantID)) next = entry;
    }
    return next;
}

char *name_subject(const Stage *stage) {
    enum { LONGEST_PART = 32, LARGEST_DECIMAL = 0xffff };
    size_t count = stage->constants ? stage->constants->mapEntryCount : 0;
    char *name = malloc((count + 1) * LONGEST_PART), *end = name, separator = ':';
    if (!name) return NULL;
    end += snprintf(end, LONGEST_PART, HASH_FORMAT, stage->shader->hash);
    for (const VkSpecializationMapEntry *entry = next_entry(stage, 0); entry;
         entry = next_entry(stage, entry->constantID + (uint64_t)1)) {
        uint64_t bits = 0;
        if (!has_spec_id(&stage->shader->spec_ids, entry->constantID) ||
            !read_constant(stage->constants, *entry, &bits))
            continue;
        end += snprintf(end, LONGEST_PART, bits > LARGEST_DECIMAL ? "%c%u=0x%" PRIx64 : "%c%u=%" PRIu64,
                        separator, entry->constantID, bits);
        separator = ',';
    }
    return name;
}

uint32_t add_subject(Subjects *subjects, char *name) {
    uint32_t place = 0;
    while (name && place < subjects->count && strcmp(subjects->names[place], name) != 0) place++;
    bool is_new = name && place == subjects->count;
    char **names = is_new ? realloc(subjects->names, (place + 1) * sizeof *names) : NULL;
    if (names) {
        names[place] = name;
        *subjects = (Subjects){names, place + 1};
        return place;
    }
    place = name && !is_new ? place : UINT32_MAX;
    free(name);
    return place;
}

void free_subjects(Subjects *subjects) {
    for (uint32_t i = 0; i < subjects->count; i++) free(subjects->names[i]);
    free(subjects->names);
}

Account *open_account(Timing *timing, Subjects subjects) {
    uint64_t key = 0;
    for (uint32_t i = 0; i < subjects.count; i++) key = mix(key, hash_name(subjects.names[i]));
    take_lock(&timing->lock);
    Account *account = map_find(&timing->accounts_by_name, key),
            *added = account ? NULL : malloc(sizeof *added);
    if (added) {
        *added = (Account){timing->accounts, timing->account_count++, .subjects = subjects};
        account = timing->accounts = added;
        map_insert(&timing->accounts_by_name, key, added);
        if (timing->race) tell_pipeline(timing->race, added);
    }
    drop_lock(&timing->lock);
    if (!added) free_subjects(&subjects);
    return account;
}

void close_accounts(Timing *timing) {
    destroy_map(&timing->accounts_by_name, NULL);
    for (Account *account = timing->accounts, *next; account; account = next) {
        next = account->next;
        free_subjects(&account->subjects);
        free(account);
    }
}

/* ---- The report ---- */

static double seconds_of(const Account *account) { return account->first.seconds + account->later.seconds; }

static int compare_costs(const void *a, const void *b) {
    const Account *first = a, *second = b;
    if (seconds_of(first) != seconds_of(second)) return seconds_of(first) > seconds_of(second) ? -1 : 1;
    return first->number < second->number ? -1 : 1;
}

/* The program's locale may have a decimal comma, so all figures are whole microseconds. */
static void write_row(FILE *file, const Account *account, double total_seconds) {
    Use typical = account->later.count ? account->later : account->first;
    (void)fprintf(file, "%12.0f %4.0f%% %9" PRIu64 " %10.0f %10.0f %6" PRIu64 " %10.0f ",
                  1e6 * seconds_of(account),
                  total_seconds > 0 ? 100 * seconds_of(account) / total_seconds : 0,
                  account->first.count + account->later.count,
                  typical.count ? 1e6 * typical.seconds / (double)typical.count : 0,
                  1e6 * account->first.seconds, account->creation.count, 1e6 * account->creation.seconds);
    for (uint32_t i = 0; i < account->subjects.count; i++)
        (void)fprintf(file, " %s", account->subjects.names[i]);
    (void)fputs(account->subjects.count ? "\n" : " (no SPIR-V)\n", file);
}

void write_report(const Timing *timing, FILE *file) {
    Account *rows = timing->accounts ? malloc(timing->account_count * sizeof *rows) : NULL;
    if (!rows) return;
    double seconds = 0, creation_seconds = 0;
    uint32_t count = 0;
    for (const Account *account = timing->accounts; account; account = account->next) {
        rows[count++] = *account;
        seconds += seconds_of(account);
        creation_seconds += account->creation.seconds;
    }
    qsort(rows, count, sizeof *rows, compare_costs);
    (void)fprintf(file, "spirv-hone: on %s, pipelines ran for %.0f us, and took %.0f us to create\n",
                  timing->properties.deviceName, 1e6 * seconds, 1e6 * creation_seconds);
    (void)fprintf(file, "%12s %5s %9s %10s %10s %6s %10s  shaders\n", "total us", "share", "uses", "each us",
                  "first us", "made", "create us");
    for (uint32_t i = 0; i < count; i++) write_row(file, &rows[i], seconds);
    free(rows);
}
