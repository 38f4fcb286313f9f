/* Gives every entry point the execution mode MaximallyReconvergesKHR, or takes it away. */
#include "analysis/module/entry_points.h"
#include "pass/pass.h"

static const char EXTENSION[] = "SPV_KHR_maximal_reconvergence";

static bool is_the_mode(const Module *module, InstId id) {
    return opcode_of(module, id) == OpExecutionMode &&
           literal(module, id, 0) == ExecutionModeMaximallyReconvergesKHR;
}

/* The mode forbids a conditional branch with one target on both sides. */
static void fold_idle_branches(Function *function) {
    Module *module = function->module;
    update_cfg(function);
    FOR_EACH_BLOCK (block, function) {
        const BlockId *targets = block_at(module, block)->successors.items;
        if (terminator_opcode(module, block) == OpBranchConditional && targets[0] == targets[1])
            fold_branch(function, block, targets[0]);
    }
}

static bool add_modes(Module *module) {
    IdMap *has_mode = new_map(module);
    FOR_EACH (InstId, id, module->sections[SECTION_EXECUTION_MODES])
        if (is_the_mode(module, id)) map_add(has_mode, entry_point_function(module, id));
    InstVector entries = entry_points(module);
    bool changed = false;
    FOR_EACH (InstId, entry, entries) {
        InstId function = entry_point_function(module, entry);
        uint32_t mode = ExecutionModeMaximallyReconvergesKHR;
        if (!map_add(has_mode, function)) continue;
        InstId id = new_inst(module, &(InstForm){OpExecutionMode, NO_TYPE, &function, 1, &mode, 1});
        PUSH(module->arena, module->sections[SECTION_EXECUTION_MODES], id);
        add_extension(module, EXTENSION);
        changed = true;
    }
    if (!changed) return false;
    FOR_EACH_FUNCTION (function, module) fold_idle_branches(function);
    return true;
}

static bool remove_modes(Module *module) {
    FOR_EACH (InstId, id, module->sections[SECTION_EXECUTION_MODES])
        if (is_the_mode(module, id)) remove_inst(module, id);
    return remove_extension(module, EXTENSION);
}

const char *set_maximal_reconvergence_syntax(const char *value) {
    return strcmp(value, "add") == 0 || strcmp(value, "remove") == 0 ? NULL : "'add' or 'remove'";
}

bool set_maximal_reconvergence(Module *module, const char *value) {
    /* The mode is one of shaders. */
    if (!module->is_structured) return false;
    return strcmp(value, "add") == 0 ? add_modes(module) : remove_modes(module);
}
