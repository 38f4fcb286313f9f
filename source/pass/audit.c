#include "pass/audit.h"

#include "analysis/memory/alias.h"
#include "analysis/module/nan_tests.h"

/* It leaves the operands as they are, since to update one is to mark its user dirty. */
static uint32_t hash_inst(const Module *module, uint32_t hash, InstId id) {
    const Inst *inst = inst_at(module, id);
    hash = hash_mix(hash_mix(hash_mix(hash, id), (uint32_t)inst->opcode << 16 | inst->flags), inst->type);
    for (uint32_t i = 0; i < inst->operand_count; i++)
        hash = hash_mix(hash, resolve(module, inst->operands[i]));
    for (uint32_t i = 0; i < inst->literal_count; i++) hash = hash_mix(hash, literals_of(inst)[i]);
    return hash;
}

/* A type or a constant that a pass has made and not used is no change. */
static uint32_t hash_declarations(const Audit *audit, uint32_t hash, const InstVector *declarations) {
    const Module *module = audit->module;
    FOR_EACH (InstId, id, *declarations) {
        if (id >= audit->inst_count || is_removed(module, id)) continue;
        hash = hash_inst(module, hash, id);
        FOR_EACH_ANNOTATION (annotation, module, id) hash = hash_inst(module, hash, annotation);
    }
    return hash;
}

static uint32_t hash_edges(const Function *function) {
    uint32_t hash = 0;
    FOR_EACH_BLOCK (id, function) {
        const Block *block = block_at(function->module, id);
        hash = hash_mix(hash_mix(hash_mix(hash, id), block->merge), block->continue_target);
        FOR_EACH (BlockId, successor, block->successors) hash = hash_mix(hash, successor);
    }
    return hash;
}

static uint32_t hash_function(const Audit *audit, const Function *function) {
    uint32_t hash = hash_declarations(audit, hash_edges(function), &function->parameters);
    hash = hash_declarations(audit, hash, &function->variables);
    FOR_EACH_BLOCK (block, function)
        SCAN_INSTS (id, audit->module, block) hash = hash_inst(audit->module, hash, id);
    return hash;
}

static uint32_t hash_code(const Audit *audit) {
    if (audit->function) return hash_function(audit, audit->function);
    uint32_t hash = 0;
    for (uint32_t i = 0; i < SECTION_COUNT; i++)
        hash = hash_declarations(audit, hash, &audit->module->sections[i]);
    FOR_EACH_FUNCTION (function, audit->module) hash = hash_mix(hash, hash_function(audit, function));
    return hash;
}

static IdMap *find_escaped(const Function *function) {
    IdMap *escaped = new_map(function->module);
    mark_escapes(function, escaped, 1);
    return escaped;
}

Audit begin_audit(Module *module, Function *function) {
    Audit audit = {module, function, .inst_count = module->inst_count};
    audit.code = hash_code(&audit);
    if (!function) return audit;
    audit.edges = hash_edges(function);
    audit.escaped = find_escaped(function);
    audit.has_nan_test = holds_nan_test(function);
    audit.used_outside = exchange_used_analyses(function, 0);
    return audit;
}

static void require(const Audit *audit, const Pass *pass, bool holds, const char *fault) {
    if (!holds) fail(audit->module->context, FAILURE_INTERNAL, "the pass '%s' %s", pass->name, fault);
}

/* That a variable no longer escapes only makes the old answer careful. */
static bool has_new_escape(const Audit *audit) {
    const IdMap *escaped = find_escaped(audit->function);
    FOR_EACH (InstId, variable, audit->function->variables)
        if (map_get(escaped, variable) && !map_get(audit->escaped, variable)) return true;
    return false;
}

void end_audit(const Audit *audit, const Pass *pass, bool changed) {
    Function *function = audit->function;
    if (function) update_cfg(function);
    require(audit, pass, changed || hash_code(audit) == audit->code, "reported no change, and made one");
    if (!function) return;
    Analyses used = exchange_used_analyses(function, audit->used_outside);
    require(audit, pass, !(used & ~pass->needs), "used an analysis that its row does not need");
    require(audit, pass, !(pass->preserves & ANALYSIS_CFG) || hash_edges(function) == audit->edges,
            "claims to preserve the CFG, and changed it");
    require(audit, pass, !(pass->preserves & ANALYSIS_ALIASES) || !has_new_escape(audit),
            "claims to preserve aliases, and let a variable escape");
    require(audit, pass,
            !(pass->preserves & ANALYSIS_NAN_TESTS) || audit->has_nan_test || !holds_nan_test(function),
            "claims to add no test for NaN, and made one");
}
