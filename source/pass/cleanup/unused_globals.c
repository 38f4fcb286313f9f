/* Removes the constants, or the global variables, that nothing uses, and leaves all else alone.
 *
 *     %one = OpConstant 1; %unused = OpConstantComposite %one %one    ->    nothing
 *
 * A worklist counts down the uses of what each removed global was made of.
 *
 * Changes no code.
 */
#include "analysis/module/implicit_uses.h"
#include "analysis/module/users.h"
#include "pass/pass.h"

typedef bool GlobalFilter(const Module *module, InstId id);

static void count_operands(const Module *module, IdMap *uses, InstId user) {
    FOR_EACH_OPERAND (value, module, inst_at(module, user)) map_set(uses, value, map_get(uses, value) + 1);
}

/* Unlike Inst.use_count, these include the uses by other globals. Debug info holds on to its constants. */
static IdMap *count_all_uses(Module *module) {
    IdMap *uses = new_map(module);
    InstVector all = all_instructions(module);
    FOR_EACH (InstId, id, all) {
        if (!has_trait(opcode_of(module, id), TRAIT_DEBUG_INFO)) count_operands(module, uses, id);
        FOR_EACH_ANNOTATION (annotation, module, id) count_operands(module, uses, annotation);
    }
    for (uint32_t index = 1; index < module->inst_count; index++) {
        const Inst *inst = inst_at(module, (InstId)index);
        if (!has_trait((Opcode)inst->opcode, TRAIT_DEBUG_INFO)) continue;
        FOR_EACH_OPERAND (value, module, inst)
            if (!is_variable(opcode_of(module, value))) map_set(uses, value, map_get(uses, value) + 1);
    }
    return uses;
}

static bool remove_unused(Module *module, GlobalFilter *may_go) {
    IdMap *uses = count_all_uses(module);
    InstVector unused = {0};
    FOR_EACH (InstId, id, module->sections[SECTION_GLOBALS])
        if (!map_get(uses, id) && may_go(module, id)) PUSH(module->scratch, unused, id);
    FOR_EACH (InstId, id, unused) {
        FOR_EACH_OPERAND (value, module, inst_at(module, id)) {
            map_set(uses, value, map_get(uses, value) - 1);
            if (!map_get(uses, value) && may_go(module, value)) PUSH(module->scratch, unused, value);
        }
        remove_inst(module, id);
    }
    return unused.count != 0;
}

/* A constant that is a built-in sets the size of the workgroup. */
static bool is_plain_constant(const Module *module, InstId id) {
    if (has_decoration(module, id, DecorationBuiltIn) ||
        has_decoration(module, id, DecorationLinkageAttributes))
        return false;
    if (module->settings.preserve_spec_constants && has_decoration(module, id, DecorationSpecId))
        return false;
    return is_constant(module, id) || is_spec_constant(module, id);
}

static bool is_plain_variable(const Module *module, InstId id) {
    if (module->settings.preserve_bindings && has_decoration(module, id, DecorationBinding)) return false;
    return is_variable(opcode_of(module, id)) && !has_decoration(module, id, DecorationLinkageAttributes) &&
           !is_used_implicitly(module, id);
}

bool remove_unused_constants(Module *module) { return remove_unused(module, is_plain_constant); }
bool remove_unused_variables(Module *module) { return remove_unused(module, is_plain_variable); }
