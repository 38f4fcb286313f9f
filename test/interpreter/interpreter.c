/* The functions of interpreter.h: runs a module, and compares what two runs leave behind. */
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "real.h"

enum { DEFAULT_RUNTIME_LENGTH = 256, DEFAULT_STEP_LIMIT = 1000000 };

/* An optimized module may run more instructions than its original, but not this many times more. */
enum { STEP_ALLOWANCE = 8 };

static void run_until_fault(Machine *m, const uint32_t *words, size_t count) {
    if (setjmp(m->way_out)) return;
    load_module(m, words, count);
    run_entry_point(m);
}

static Trace *run(const uint32_t *words, size_t count, RunOptions options, const Trace *original) {
    Trace *trace = calloc(1, sizeof *trace);
    if (!trace) return NULL;
    trace->options = options;
    Machine machine = {.trace = trace, .original = original};
    run_until_fault(&machine, words, count);
    release(&machine.arena);
    return trace;
}

Trace *interpreter_run(const uint32_t *words, size_t count, const RunOptions *options) {
    RunOptions chosen = *options;
    if (!chosen.runtime_length) chosen.runtime_length = DEFAULT_RUNTIME_LENGTH;
    if (!chosen.step_limit) chosen.step_limit = DEFAULT_STEP_LIMIT;
    return run(words, count, chosen, NULL);
}

void interpreter_free(Trace *trace) {
    if (trace) release(&trace->arena);
    free(trace);
}

Fault interpreter_fault(const Trace *trace) { return trace->fault; }
const char *interpreter_fault_sentence(const Trace *trace) { return trace->sentence; }
uint32_t interpreter_entry_point_count(const Trace *trace) { return trace->entry_point_count; }

/* ---- Comparing ---- */

/* What a run left at a place. */
typedef struct {
    uint64_t bits;
    uint8_t flags;
    bool is_written, is_known;
} Content;

/* A byte that a run did not touch still has the value that the original read there, if it read one. */
static Content content_at(const Trace *trace, const Trace *original, Place place, uint32_t size) {
    Content content = {.is_known = true};
    for (uint32_t i = 0; i < size; i++) {
        Place at = {place.space, place.address + i};
        const Byte *own = find_byte(trace, at), *byte = own ? own : find_byte(original, at);
        content.is_known &= byte && byte->state & (own ? HAS_INITIAL | WRITTEN : HAS_INITIAL);
        if (byte) content.bits |= (uint64_t)(own ? byte->value : byte->initial) << 8 * i;
        if (own) content.flags |= own->flags;
        content.is_written |= own && own->state & WRITTEN;
    }
    return content;
}

bool interpreter_buffer_word(const Trace *trace, uint32_t set, uint32_t binding, uint32_t offset,
                             uint32_t *word) {
    Place place = {make_space(SPACE_BUFFER, descriptor_number(set, binding)), offset};
    Content content = content_at(trace, trace, place, sizeof *word);
    *word = (uint32_t)content.bits;
    return content.is_written && content.is_known && !(content.flags & UNDEFINED);
}

static void conclude(Judgement *judgement, Verdict verdict, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(judgement->sentence, sizeof judgement->sentence, format, arguments);
    va_end(arguments);
    judgement->verdict = verdict;
}

static void describe_content(Content content, uint32_t size, bool is_float, char text[static 32]) {
    if (!content.is_known || content.flags & UNDEFINED)
        snprintf(text, 32, content.is_known ? "undefined" : "not written");
    else if (is_float)
        snprintf(text, 32, "%.*g", size == 8 ? 17 : 9, decode_float(content.bits, 8 * size));
    else
        snprintf(text, 32, "0x%" PRIx64, content.bits);
}

static void report(Judgement *judgement, Place place, Content expected, Content found, uint32_t size,
                   bool is_float) {
    char where[96], before[32], after[32];
    describe_place(place, where, sizeof where);
    describe_content(expected, size, is_float, before);
    describe_content(found, size, is_float, after);
    conclude(judgement, VERDICT_DIFFERS, "%s is %s in the original and %s in the optimized module", where,
             before, after);
}

static bool is_close(const Byte *byte, Content expected, Content found, FloatRules rules) {
    double a = decode_float(expected.bits, 8u * byte->float_size),
           b = decode_float(found.bits, 8u * byte->float_size);
    if (isnan(a) || isnan(b)) return isnan(a) && isnan(b);
    return fabs(a - b) <= byte->error && (byte->error > 0 || byte->flags & SIGNLESS || rules == FLOATS_FAST);
}

/* Whether all the bytes of the float that was stored here are still there. */
static bool is_whole_float(const Trace *trace, Place place, uint32_t size) {
    for (uint32_t i = 0; i < size; i++) {
        const Byte *byte = find_byte(trace, (Place){place.space, place.address + i});
        if (!byte || byte->float_size != size || byte->position != i) return false;
    }
    return size != 0;
}

/* Compares the float that starts at this byte, or else the byte. Returns how many bytes that was. */
static uint32_t compare_written(Judgement *judgement, const Trace *original, const Trace *optimized,
                                Place place, const Byte *byte) {
    bool is_float = is_whole_float(original, place, byte->float_size);
    uint32_t size = is_float ? byte->float_size : 1;
    if (byte->flags & UNKNOWN || (!is_float && (byte->error > 0 || byte->flags & SIGNLESS))) return size;
    Content expected = content_at(original, original, place, size),
            found = content_at(optimized, original, place, size);
    judgement->compared += size;
    if (found.is_known && !(found.flags & UNDEFINED) &&
        (found.bits == expected.bits ||
         (is_float && is_close(byte, expected, found, original->options.floats))))
        return size;
    Place word = {place.space, place.address & ~UINT64_C(3)};
    Content expected_word = content_at(original, original, word, 4);
    if (!is_float && expected_word.is_known)
        report(judgement, word, expected_word, content_at(optimized, original, word, 4), 4, false);
    else
        report(judgement, place, expected, found, size, is_float);
    return size;
}

static bool is_visible(Space space) { return space_kind(space) != SPACE_WORKGROUP; }

static void compare_writes(Judgement *judgement, const Trace *original, const Trace *optimized) {
    for (const Chunk *chunk = original->first_chunk; chunk; chunk = chunk->next) {
        for (uint32_t i = 0;
             is_visible(chunk->space) && i < CHUNK_SIZE && judgement->verdict == VERDICT_SAME;) {
            const Byte *byte = &chunk->bytes[i];
            Place place = {chunk->space, chunk->address + i};
            i += byte->state & WRITTEN ? compare_written(judgement, original, optimized, place, byte) : 1;
        }
    }
}

/* An output that the original leaves undefined may be written, but memory and events may not. */
static void find_new_writes(Judgement *judgement, const Trace *original, const Trace *optimized) {
    for (const Chunk *chunk = optimized->first_chunk; chunk; chunk = chunk->next) {
        Place start = {chunk->space, chunk->address};
        if (!is_visible(start.space) || (space_kind(start.space) == SPACE_OUTPUT && !is_event(start)))
            continue;
        const Byte *before = find_byte(original, start);
        for (uint32_t i = 0; i < CHUNK_SIZE && judgement->verdict == VERDICT_SAME; i++) {
            const Byte *byte = &chunk->bytes[i];
            if (!(byte->state & WRITTEN) || (before && before[i].state & WRITTEN)) continue;
            if (byte->state & HAS_INITIAL && byte->value == byte->initial && !(byte->flags & UNDEFINED))
                continue;
            char where[96];
            describe_place((Place){start.space, start.address + i}, where, sizeof where);
            conclude(judgement, VERDICT_DIFFERS, "only the optimized module writes %s", where);
        }
    }
}

static void compare_traces(Judgement *judgement, const Trace *original, const Trace *optimized) {
    if (original->lane_count != optimized->lane_count) {
        conclude(judgement, VERDICT_DIFFERS, "the original has %u invocations and the optimized module %u",
                 original->lane_count, optimized->lane_count);
        return;
    }
    for (uint32_t lane = 0; lane < original->lane_count; lane++) {
        bool is_discarded = original->invocations[lane].is_helper;
        if (is_discarded == optimized->invocations[lane].is_helper) continue;
        conclude(judgement, VERDICT_DIFFERS, "only the %s discards invocation %u",
                 is_discarded ? "original" : "optimized module", lane);
        return;
    }
    compare_writes(judgement, original, optimized);
    find_new_writes(judgement, original, optimized);
}

Judgement interpreter_compare(const Trace *original, const uint32_t *words, size_t count) {
    Judgement judgement = {.fault = original->fault};
    if (original->fault) {
        conclude(&judgement,
                 original->fault == FAULT_UNSUPPORTED ? VERDICT_UNSUPPORTED : VERDICT_INCONCLUSIVE,
                 "the original %s", original->sentence);
        return judgement;
    }
    RunOptions options = original->options;
    if (options.step_limit < UINT32_MAX / 2 / STEP_ALLOWANCE) options.step_limit *= STEP_ALLOWANCE;
    Trace *optimized = run(words, count, options, original);
    judgement.fault = optimized ? optimized->fault : FAULT_UNSUPPORTED;
    if (judgement.fault)
        conclude(&judgement, judgement.fault == FAULT_UNSUPPORTED ? VERDICT_UNSUPPORTED : VERDICT_DIFFERS,
                 "the optimized module %s", optimized ? optimized->sentence : "needs too much memory");
    else
        compare_traces(&judgement, original, optimized);
    if (judgement.verdict == VERDICT_DIFFERS && original->doubt)
        conclude(&judgement, VERDICT_INCONCLUSIVE, "the original %s", original->doubt);
    interpreter_free(optimized);
    return judgement;
}
