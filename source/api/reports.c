#include "api/reports.h"

#include "ir/core/print.h"
#include "pipeline/loop_recipes.h"
#include "pipeline/recipes.h"
#include "report/loop_reports.h"
#include "report/remarks.h"

#include <time.h>

typedef struct PassTime {
    const char *name;
    uint32_t runs, changes;
    double seconds; /* less that of the passes that it runs */
} PassTime;

struct Reporter {
    PassObserver observer; /* first, so that the reporter can be had from it */
    hone_optimizer *optimizer;
    Arena *arena;
    uint32_t reports, said;
    Text stages;
    double start, stage_start, pass_start;
    VECTOR(PassTime) times;
    WordVector running; /* the positions in `times` of the passes in progress */
};

static double read_clock(void) {
#ifdef TIME_UTC
    struct timespec now = {0};
    (void)timespec_get(&now, TIME_UTC);
    return (double)(now.tv_sec % 1000000) + (double)now.tv_nsec * 1e-9;
#else
    return (double)clock() / CLOCKS_PER_SEC;
#endif
}

static void say(Reporter *reporter, hone_message_kind kind, const char *text) {
    hone_optimizer *optimizer = reporter->optimizer;
    if (!*text || ++reporter->said <= optimizer->reports_given) return;
    optimizer->reports_given++;
    optimizer->callback(optimizer->callback_user, kind, text);
}

/* ---- --time-report and --print-all ---- */

static void charge_running_pass(Reporter *reporter) {
    double now = read_clock();
    if (reporter->running.count)
        reporter->times.items[LAST(reporter->running)].seconds += now - reporter->pass_start;
    reporter->pass_start = now;
}

static void observe_beginning(PassObserver *observer, const char *name) {
    Reporter *reporter = (Reporter *)observer;
    charge_running_pass(reporter);
    uint32_t position = 0;
    while (position < reporter->times.count && strcmp(reporter->times.items[position].name, name) != 0)
        position++;
    if (position == reporter->times.count) PUSH(reporter->arena, reporter->times, (PassTime){.name = name});
    PUSH(reporter->arena, reporter->running, position);
}

static void print_ir(Reporter *reporter, const char *when, const char *name, Module *module,
                     const Function *function) {
    Scope scope = begin_scope(module->context);
    Text text = new_text(module->scratch);
    append_text(&text, "; IR %s %s\n", when, name);
    if (function)
        print_function(&text, function);
    else
        print_module(&text, module);
    say(reporter, HONE_MESSAGE_REPORT, text_string(&text));
    end_scope(module->context, scope);
}

static void observe_end(PassObserver *observer, const char *name, Module *module, Function *function,
                        bool changed) {
    Reporter *reporter = (Reporter *)observer;
    charge_running_pass(reporter);
    PassTime *time = &reporter->times.items[POP(reporter->running)];
    time->runs++;
    time->changes += changed;
    if (!changed || !(reporter->reports & REPORT_EACH_PASS)) return;
    print_ir(reporter, "after", name, module, function);
    reporter->pass_start = read_clock();
}

static void report_pass_times(Reporter *reporter) {
    Text text = new_text(reporter->arena);
    append_text(&text, "%-36s %7s %8s %12s\n", "pass", "runs", "changed", "time (us)");
    FOR_EACH (PassTime, time, reporter->times)
        append_text(&text, "%-36s %7u %8u %12.1f\n", time.name, time.runs, time.changes, time.seconds * 1e6);
    say(reporter, HONE_MESSAGE_REPORT, text_string(&text));
}

/* ---- --stats ---- */

static uint32_t swap_half(uint32_t half) { return half >> 8 | (half & 0xff) << 8; }

/* Those from each OpFunction to its OpFunctionEnd. The module has been loaded, so its lengths are sound. */
static uint32_t count_function_instructions(Words module) {
    bool is_swapped = module.items[0] != SPIRV_MAGIC, in_function = false;
    uint32_t count = 0;
    for (size_t offset = SPIRV_HEADER_WORDS; offset < module.count;) {
        uint32_t low = module.items[offset] & 0xffff, high = module.items[offset] >> 16;
        Opcode opcode = core_opcode(is_swapped ? swap_half(high) : low);
        in_function |= opcode == OpFunction;
        count += in_function;
        in_function &= opcode != OpFunctionEnd;
        offset += is_swapped ? swap_half(low) : high;
    }
    return count;
}

static void append_change(Text *text, const char *name, uint32_t before, uint32_t after) {
    append_text(text, "%-26s %9u -> %u", name, before, after);
    if (before) append_text(text, " (%+.1f%%)", 100 * ((double)after / before - 1));
    append_text(text, "\n");
}

static void append_time(Text *text, const char *name, double seconds) {
    append_text(text, "%-26s %9.1f us\n", name, seconds * 1e6);
}

void note_stage(Reporter *reporter, const char *name) {
    if (!reporter || !(reporter->reports & REPORT_STATS)) return;
    append_time(&reporter->stages, name, read_clock() - reporter->stage_start);
    reporter->stage_start = read_clock();
}

static void report_stats(Reporter *reporter, Words input, Words output) {
    Text text = new_text(reporter->arena);
    append_change(&text, "bytes", 4 * (uint32_t)input.count, 4 * (uint32_t)output.count);
    append_change(&text, "instructions in functions", count_function_instructions(input),
                  count_function_instructions(output));
    append_text(&text, "%s", text_string(&reporter->stages));
    append_time(&text, "total time", reporter->stage_start - reporter->start);
    say(reporter, HONE_MESSAGE_REPORT, text_string(&text));
}

/* ---- The whole run ---- */

Reporter *begin_reports(hone_optimizer *optimizer, uint32_t reports, Settings *settings) {
    if (!reports || !optimizer->callback) return NULL;
    Arena *arena = &optimizer->context.arena;
    Reporter *reporter = NEW_ARRAY(arena, Reporter, 1);
    *reporter =
        (Reporter){{observe_beginning, observe_end}, optimizer, arena, reports, .stages = new_text(arena)};
    if (reports & (REPORT_PASS_TIMES | REPORT_EACH_PASS)) settings->observer = &reporter->observer;
    if (reports & (REPORT_REMARKS | REPORT_REMARKS_AS_JSON))
        settings->remarks = new_remark_log(&optimizer->context);
    reporter->start = reporter->stage_start = read_clock();
    return reporter;
}

void report_input(Reporter *reporter, Module *module) {
    if (reporter && reporter->reports & REPORT_EACH_PASS)
        print_ir(reporter, "before", "any pass", module, NULL);
}

void finish_reports(Reporter *reporter, Module *module, Words input, Words output) {
    if (!reporter) return;
    uint32_t reports = reporter->reports;
    const RemarkLog *remarks = module->settings.remarks;
    if (remarks) remark_on_divisions(module);
    if (reports & REPORT_REMARKS)
        say(reporter, HONE_MESSAGE_REPORT, format_remarks(remarks, REMARKS_AS_TEXT));
    if (reports & REPORT_REMARKS_AS_JSON)
        say(reporter, HONE_MESSAGE_REPORT, format_remarks(remarks, REMARKS_AS_JSON));
    if (reports & REPORT_GRAPH) say(reporter, HONE_MESSAGE_GRAPH, draw_cfg(module));
    if (reports & REPORT_LOOPS) {
        /* Recurrences show only in SSA form, which the output need not have. */
        module->settings.observer = NULL;
        module->settings.limits_passes = false;
        FOR_EACH_FUNCTION (function, module) simplify_function(function);
        say(reporter, HONE_MESSAGE_REPORT, explain_loops(module));
    }
    if (reports & REPORT_PASS_TIMES) report_pass_times(reporter);
    if (reports & REPORT_STATS) report_stats(reporter, input, output);
}
