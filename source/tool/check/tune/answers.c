/* A process may have been killed as it wrote, so a line counts only if it is whole. */
#include "tool/check/tune/answers.h"

#include "tool/common/platform.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct Pipeline {
    VECTOR(Subject *) stages;
    uint64_t identity; /* the same in every process */
    double untouched_build_seconds;
} Pipeline;

typedef struct Sample {
    uint32_t pipeline, stage, strategy;
    double seconds, weight;
    uint64_t work, round;
} Sample;

typedef struct Reader {
    Subjects *subjects;
    RunKind kind;
    VECTOR(Pipeline) pipelines;
    VECTOR(Sample) samples;
    char *rest; /* of the current line */
} Reader;

static uint64_t take_number(Reader *reader) { return strtoull(reader->rest, &reader->rest, 10); }
static double take_seconds(Reader *reader) { return 1e-9 * (double)take_number(reader); }

static void read_pipeline(Reader *reader) {
    Arena *scratch = &reader->subjects->context->scratch;
    Pipeline pipeline = {0};
    if (take_number(reader) != reader->pipelines.count) return;
    for (const char *letter = reader->rest; *letter; letter++)
        pipeline.identity = (pipeline.identity ^ (unsigned char)*letter) * 0x100000001b3u;
    for (char *name; (name = strsep(&reader->rest, " "));) {
        Subject *subject = *name ? subject_named(reader->subjects, name) : NULL;
        if (subject) PUSH(scratch, pipeline.stages, subject);
    }
    PUSH(scratch, reader->pipelines, pipeline);
}

static void read_use(Reader *reader, const Pipeline *pipeline) {
    uint64_t count = take_number(reader);
    double seconds = take_seconds(reader);
    if (!pipeline->stages.count) reader->subjects->seconds += seconds;
    FOR_EACH (Subject *, subject, pipeline->stages) {
        subject->uses += count;
        subject->seconds += seconds;
        subject->own_seconds += seconds / pipeline->stages.count;
    }
}

static void read_build(Reader *reader, Pipeline *pipeline, Subject *subject, uint32_t strategy) {
    double seconds = take_seconds(reader);
    if (strategy == STRATEGY_UNTOUCHED) pipeline->untouched_build_seconds = seconds;
    if (strategy == STRATEGY_UNTOUCHED || reader->kind != RUN_HEAT) return;
    Trial *trial = &subject->trials[strategy];
    trial->builds++;
    trial->build_seconds += seconds;
    trial->untouched_build_seconds += pipeline->untouched_build_seconds;
}

static void read_sample(Reader *reader, Sample sample) {
    sample.seconds = take_seconds(reader);
    sample.work = take_number(reader) + reader->pipelines.items[sample.pipeline].identity;
    sample.round = take_number(reader);
    sample.weight = (double)take_number(reader);
    if (sample.seconds > 0 && sample.weight > 0)
        PUSH(&reader->subjects->context->scratch, reader->samples, sample);
}

static void read_line(Reader *reader) {
    const char *kind = strsep(&reader->rest, " ");
    reader->subjects->is_layer_idle |= strcmp(kind, "idle") == 0;
    if (!reader->rest) return;
    if (strcmp(kind, "pipeline") == 0) {
        read_pipeline(reader);
        return;
    }
    uint64_t number = take_number(reader);
    if (number >= reader->pipelines.count) return;
    Pipeline *pipeline = &reader->pipelines.items[number];
    if (strcmp(kind, "used") == 0) {
        if (reader->kind == RUN_SURVEY) read_use(reader, pipeline);
        return;
    }
    uint64_t stage = take_number(reader), strategy = take_number(reader);
    if (stage >= pipeline->stages.count || strategy >= STRATEGY_COUNT) return;
    Subject *subject = pipeline->stages.items[stage];
    if (strcmp(kind, "code") == 0) {
        subject->codes[strategy] = take_number(reader);
        subject->can_be_raced = true;
    }
    if (strcmp(kind, "built") == 0) read_build(reader, pipeline, subject, (uint32_t)strategy);
    if (strcmp(kind, "sample") == 0)
        read_sample(reader, (Sample){(uint32_t)number, (uint32_t)stage, .strategy = (uint32_t)strategy});
}

/* ---- From samples to rounds ---- */

/* The untouched entrant comes first in its round. */
static int compare_samples(const void *a, const void *b) {
    const Sample *first = a, *second = b;
    if (first->work != second->work) return first->work < second->work ? -1 : 1;
    if (first->round != second->round) return first->round < second->round ? -1 : 1;
    return (first->strategy > second->strategy) - (first->strategy < second->strategy);
}

static void count_like_work(const Reader *reader) {
    const Sample *samples = reader->samples.items;
    for (uint32_t start = 0, end = 0; start < reader->samples.count; start = end) {
        while (end < reader->samples.count && samples[end].work == samples[start].work) end++;
        const Pipeline *pipeline = &reader->pipelines.items[samples[start].pipeline];
        FOR_EACH (Subject *, subject, pipeline->stages)
            for (uint32_t size = 1; size <= LARGEST_HEAT; size++)
                subject->rounds[size] += (end - start) / (1 + size * pipeline->stages.count);
    }
}

/* A pipeline that has the whole profile speaks for each of its shaders. */
static void pair_samples(const Reader *reader) {
    Arena *arena = &reader->subjects->context->arena;
    Sample untouched = {0};
    FOR_EACH (Sample, sample, reader->samples) {
        if (sample.strategy == STRATEGY_UNTOUCHED) untouched = sample;
        if (sample.strategy == STRATEGY_UNTOUCHED || sample.round != untouched.round) continue;
        Pair pair = {sample.work, untouched.seconds, sample.seconds, sample.weight};
        const Pipeline *pipeline = &reader->pipelines.items[sample.pipeline];
        if (reader->kind == RUN_WHOLE) {
            FOR_EACH (Subject *, subject, pipeline->stages) PUSH(arena, subject->last.pairs, pair);
        } else {
            PUSH(arena, pipeline->stages.items[sample.stage]->trials[sample.strategy].pairs, pair);
        }
    }
}

/* ---- Files ---- */

typedef struct Answer {
    char *device, *lines;
} Answer;

static void name_answer(char path[PATH_MAX], const char *folder, uint32_t number) {
    (void)snprintf(path, PATH_MAX, "%s/%u", folder, number);
}

/* False if there is none of that number. It is in scratch memory. */
static bool load_answer(Context *context, const char *folder, uint32_t number, Answer *answer) {
    char path[PATH_MAX];
    name_answer(path, folder, number);
    Bytes bytes;
    if (!read_file(path, INT_MAX, &bytes)) {
        if (errno != ENOENT) fail(context, FAILURE_INVALID, "%s: cannot read it: %s", path, strerror(errno));
        return false;
    }
    char *text = memcpy(arena_allocate(&context->scratch, bytes.size + 1), bytes.data, bytes.size + 1);
    free(bytes.data);
    char *last = strrchr(text, '\n');
    *(last ? last : text) = '\0';
    answer->device = strsep(&text, "\n");
    answer->device += strlen(answer->device) > strlen("device") ? strlen("device ") : 0;
    answer->lines = text;
    return true;
}

static void read_answer(Subjects *subjects, Answer answer, RunKind kind) {
    Reader reader = {subjects, .kind = kind};
    while ((reader.rest = strsep(&answer.lines, "\n"))) read_line(&reader);
    if (reader.samples.count)
        qsort(reader.samples.items, reader.samples.count, sizeof(Sample), compare_samples);
    if (kind == RUN_SURVEY)
        count_like_work(&reader);
    else
        pair_samples(&reader);
}

static double seconds_in(const char *lines) {
    double nanoseconds = 0;
    for (const char *line = lines; line && (line = strstr(line, "\nused ")); line++) {
        char *rest = strchr(line, ' ');
        for (int skipped = 0; skipped < 2; skipped++) (void)strtoull(rest, &rest, 10);
        nanoseconds += (double)strtoull(rest, NULL, 10);
    }
    return 1e-9 * nanoseconds;
}

static const char *busiest_device(Context *context, const char *folder) {
    Text name = {0};
    double most = -1;
    Scope scope = begin_scope(context);
    Answer answer;
    for (uint32_t number = 0; load_answer(context, folder, number, &answer);
         number++, end_scope(context, scope)) {
        double seconds = seconds_in(answer.lines);
        if (seconds <= most) continue;
        most = seconds;
        name = new_text(&context->arena);
        append_text(&name, "%s", answer.device);
    }
    return most < 0 ? NULL : text_string(&name);
}

void read_answers(Subjects *subjects, const char *folder, RunKind kind) {
    Context *context = subjects->context;
    if (kind == RUN_SURVEY) subjects->device = busiest_device(context, folder);
    Scope scope = begin_scope(context);
    Answer answer;
    for (uint32_t number = 0; load_answer(context, folder, number, &answer);
         number++, end_scope(context, scope))
        if (subjects->device && strcmp(answer.device, subjects->device) == 0)
            read_answer(subjects, answer, kind);
}

void remove_answers(const char *folder) {
    char path[PATH_MAX];
    uint32_t number = 0;
    do name_answer(path, folder, number++);
    while (remove(path) == 0);
}
