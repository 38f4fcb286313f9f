/* The steps that trim the interface between two stages. */
#include "api/interface_steps.h"

#include "api/optimizer.h"
#include "binary/binary.h"
#include "ir/verify/verify.h"
#include "pass/interface/stage_interface.h"
#include "pass/pass.h"
#include "pipeline/recipes.h"

static void require_live_inputs(Module *next_stage, LiveInputs *live) {
    if (!find_live_inputs(next_stage, live))
        fail(next_stage->context, FAILURE_INVALID,
             "the next stage must be a tessellation, geometry or fragment shader");
}

static void require_outputs(Module *module) {
    if (!feeds_next_stage(module))
        fail(module->context, FAILURE_INVALID,
             "only a vertex, tessellation, geometry or mesh shader has a next stage, and a module that is "
             "to be trimmed to it must hold just one of these");
}

static bool trim_to_next_stage(Module *module, const Step *step) {
    require_outputs(module);
    /* Dead code may be all that reads an output back. */
    bool changed = remove_all_that_is_dead(module);
    changed |= remove_dead_output_stores(module, step->data);
    changed |= remove_dead_outputs(module, step->data);
    changed |= remove_all_that_is_dead(module);
    return changed;
}

static void set_next_stage(hone_optimizer *optimizer, const void *argument) {
    const Words *words = argument;
    Context *context = &optimizer->context;
    Options *options = &optimizer->options;
    optimizer->blame = HONE_INVALID_MODULE;
    Module *next_stage = load_module(context, (Settings){0}, words->items, words->count);
    verify_module(next_stage);
    LiveInputs live = {0};
    require_live_inputs(next_stage, &live);
    add_step(options, (Step){"--next-stage", .module_action = trim_to_next_stage,
                             .data = keep_bytes(options, &live, sizeof live)});
}

hone_status hone_set_next_stage(hone_optimizer *optimizer, const uint32_t *words, size_t count) {
    if (!optimizer || (!words && count)) return refuse_null(optimizer, __func__);
    /* The arena holds the output of the last run, which has to stay; the next stage need not. */
    Context *context = &optimizer->context;
    ArenaMark mark = arena_mark(&context->arena);
    Scope scope = begin_scope(context);
    hone_status status = attempt(optimizer, set_next_stage, &(Words){words, count});
    end_scope(context, scope);
    arena_rewind(&context->arena, mark);
    return status;
}

typedef struct Request {
    InterfaceStep step;
    LiveInputs *live;
} Request;

static bool run_interface_step(Module *module, const Step *step) {
    const Request *request = step->data;
    switch (request->step) {
    case ANALYZE_LIVE_INPUTS: require_live_inputs(module, request->live); return false;
    case REMOVE_DEAD_OUTPUT_STORES:
        require_outputs(module);
        return remove_dead_output_stores(module, request->live);
    case REMOVE_DEAD_INPUT_COMPONENTS: return remove_dead_components(module, StorageClassInput);
    case REMOVE_DEAD_OUTPUT_COMPONENTS: return remove_dead_components(module, StorageClassOutput);
    default: return remove_dead_outputs(module, NULL);
    }
}

static void add_request(hone_optimizer *optimizer, const void *request) {
    Options *options = &optimizer->options;
    add_step(options, (Step){"trim-interface", .module_action = run_interface_step,
                             .data = keep_bytes(options, request, sizeof(Request))});
}

hone_status add_interface_step(hone_optimizer *optimizer, InterfaceStep step, LiveInputs *live) {
    return attempt(optimizer, add_request, &(Request){step, live});
}
