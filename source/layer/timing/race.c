#include "layer/timing/race.h"

#include "tool/common/platform.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_PLAN = 64 << 20, LONGEST_PATH = 4096 };

uint64_t hash_name(const char *name) { return hash_key(name, strlen(name)); }

/* Ends the text at the separator, and gives what follows. */
static char *split_at(char *text, char separator) {
    char *end = strchr(text, separator);
    if (!end) return text + strlen(text);
    *end = '\0';
    return end + 1;
}

static void read_plan(Race *race) {
    for (char *line = race->plan, *next; *line; line = next) {
        next = split_at(line, '\n');
        char *word = split_at(line, ' '), *rest = split_at(word, ' ');
        race->is_survey |= strcmp(line, "survey") == 0;
        race->is_whole |= strcmp(line, "whole") == 0;
        if (strcmp(line, "race") == 0) map_insert(&race->masks, hash_name(word), rest);
        if (strcmp(line, "strategy") == 0 && race->strategy_count < MAX_STRATEGIES)
            race->strategies[race->strategy_count++] = (Strategy){
                .flags = rest, .freezing = strcmp(word, "open") == 0 ? FREEZE_NEVER : FREEZE_ALWAYS};
    }
}

static FILE *create_answer(const char *folder) {
    for (uint32_t number = 0;; number++) {
        char path[LONGEST_PATH];
        (void)snprintf(path, sizeof path, "%s/%u", folder, number);
        FILE *file = fopen(path, "wx");
        if (file || errno != EEXIST) return file;
    }
}

Race *join_race(const Timing *timing, const char *folder) {
    char path[LONGEST_PATH];
    (void)snprintf(path, sizeof path, "%s/plan", folder);
    Bytes plan = {0};
    Race *race = malloc(sizeof *race);
    FILE *answer = race && read_file(path, LARGEST_PLAN, &plan) ? create_answer(folder) : NULL;
    if (!answer) {
        log_problem(&timing->device->instance->log, "%s: cannot answer the tuner: %s", folder,
                    strerror(errno));
        free(plan.data);
        free(race);
        return NULL;
    }
    *race = (Race){plan.data, .strategy_count = FIRST_PLANNED_STRATEGY, .answer = answer,
                   .seed = (uint64_t)(1e9 * seconds_now())};
    init_map(&race->masks);
    read_plan(race);
    (void)fprintf(answer, "device %s\n", timing->properties.deviceName);
    if (!timing->device->instance->optimizes) (void)fputs("idle\n", answer);
    (void)fflush(answer);
    return race;
}

void leave_race(Race *race) {
    (void)fclose(race->answer);
    destroy_map(&race->masks, NULL);
    free(race->plan);
    free(race);
}

uint32_t planned_strategies(Race *race, const char *subject) {
    const char *mask = map_find(&race->masks, hash_name(subject));
    return mask ? (uint32_t)strtoul(mask, NULL, 10) : 0;
}

void tell_pipeline(Race *race, const Account *account) {
    (void)fprintf(race->answer, "pipeline %u", account->number);
    for (uint32_t i = 0; i < account->subjects.count; i++)
        (void)fprintf(race->answer, " %s", account->subjects.names[i]);
    (void)fputc('\n', race->answer);
}

/* A line for each use would be too many, so the tuner may be behind by a small share. */
void tell_use(Race *race, Account *account) {
    enum { PARTS = 64 };
    double seconds = account->later.seconds - account->told.seconds;
    if (PARTS * seconds <= account->told.seconds) return;
    (void)fprintf(race->answer, "used %u %" PRIu64 " %.0f\n", account->number,
                  account->later.count - account->told.count, 1e9 * seconds);
    account->told = account->later;
}

FILE *tell_about(Race *race, const char *kind, const Account *account, Label label) {
    (void)fprintf(race->answer, "%s %u %u %u", kind, account->number, label.stage, label.strategy);
    return race->answer;
}
