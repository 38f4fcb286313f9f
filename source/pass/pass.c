#include "pass/pass.h"

#include "ir/verify/verify.h"
#include "pass/audit.h"
#include "reduce/reducers.h"

#define ROW(kind, pass, name, summary, ...) {name, summary, BODY_OF_##kind(pass), __VA_ARGS__},
#define BODY_OF_FUNCTION(pass) .on_function = (pass)
#define BODY_OF_MODULE(pass) .on_module = (pass)
#define BODY_OF_VALUED_FUNCTION(pass) .on_function_with = (pass), .syntax = pass##_syntax
#define BODY_OF_VALUED_MODULE(pass) .on_module_with = (pass), .syntax = pass##_syntax
#define BODY_OF_LOOP(pass) .on_loop = (pass)
#define BODY_OF_REDUCER(name) .reducer = (&(name))
const Pass PASSES[PASS_COUNT] = {
#include "pass/rows.h"
};

_Static_assert((int)PASS_COUNT <= (int)MAX_PASSES, "Settings.disabled_passes is too short");

/* Most passes find nothing to do in a small shader, so the frame is much of their cost. */
static ALWAYS_INLINE Frame enter(Module *module, Function *function, const char *name) {
    PassObserver *observer = module->settings.observer;
    if (observer) observer->begin(observer, name);
    bool could_edit = may_declarations_change(module);
    if (!function) {
        forget_everything(module);
        allow_declaration_edits(module, true);
    } else {
        update_cfg(function);
        /* The pass around this one has not yet said what it has changed. */
        if (module->open_frames) keep_analyses(function, 0);
        if (could_edit || !takes_shortcuts(module)) forget_declaration_facts(module);
    }
    module->open_frames++;
    return (Frame){
        module,    function, name, begin_scope(module->context), arena_mark(&module->context->cache),
        could_edit};
}

static ALWAYS_INLINE bool leave(const Frame *frame, bool changed, Analyses preserved) {
    Module *module = frame->module;
    PassObserver *observer = module->settings.observer;
    module->open_frames--;
    end_scope(module->context, frame->scope);
    arena_rewind(&module->context->cache, frame->cache);
    if (frame->function) {
        update_cfg(frame->function);
        keep_analyses(frame->function, changed ? preserved : ALL_ANALYSES);
        if (module->settings.verify_after_each_pass) verify_after_pass(frame->function, frame->name);
    } else {
        allow_declaration_edits(module, frame->could_edit_declarations);
        if (changed) forget_analyses(module);
        FOR_EACH_FUNCTION (each, module) update_cfg(each);
        if (module->settings.verify_after_each_pass) verify_module_after_pass(module, frame->name);
    }
    if (observer) observer->end(observer, frame->name, module, frame->function, changed);
    return changed;
}

Frame open_frame(Module *module, Function *function, const char *name) {
    return enter(module, function, name);
}

bool close_frame(const Frame *frame, bool changed) { return leave(frame, changed, 0); }

static ALWAYS_INLINE bool call(const Pass *pass, Module *module, Function *function, const char *value) {
    return pass->on_function        ? pass->on_function(function)
           : pass->on_module        ? pass->on_module(module)
           : pass->on_function_with ? pass->on_function_with(function, value)
                                    : pass->on_module_with(module, value);
}

static COLD bool call_and_audit(const Pass *pass, Module *module, Function *function, const char *value) {
    Audit audit = begin_audit(module, function);
    bool changed = call(pass, module, function, value);
    end_audit(&audit, pass, changed);
    return changed;
}

bool run_pass(Module *module, Function *function, PassId id, const char *value) {
    if (!may_run(module, id)) return false;
    count_pass(module, id);
    const Pass *pass = &PASSES[id];
    if (pass->triggers && !may_hold_any(module, pass->triggers)) return false;
    Frame frame = enter(module, function, pass->name);
    bool changed = module->settings.verify_after_each_pass ? call_and_audit(pass, module, function, value)
                                                           : call(pass, module, function, value);
    return leave(&frame, changed, pass->preserves);
}

void run_as_recipe(Module *module, void (*recipe)(Module *module)) {
    uint32_t open_frames = module->open_frames;
    module->open_frames = 0;
    bool could_edit = allow_declaration_edits(module, false);
    forget_declaration_facts(module);
    recipe(module);
    allow_declaration_edits(module, could_edit);
    module->open_frames = open_frames;
}
