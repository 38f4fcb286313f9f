/* Makes a Private variable a local of the one entry point that uses it, where it can be promoted. This is
 * localization of globals.
 *
 *     float x; void main() { x = 1; }    ->    void main() { float x; x = 1; }
 *
 * Only of an entry point that nothing calls: in any other function the value outlives a call.
 *
 * Changes the types of the variable's pointers. Preserves the CFG.
 */
#include "analysis/memory/pointer_uses.h"
#include "ir/debug/debug_hooks.h"
#include "pass/pass.h"

static bool is_private(const Module *module, InstId id) {
    return opcode_of(module, id) == OpVariable && variable_storage(module, id) == StorageClassPrivate;
}

static bool can_be_local(const Module *module, InstId id) {
    return is_private(module, id) && !has_decoration(module, id, DecorationLinkageAttributes);
}

static TypeId as_local_pointer(Module *module, InstId pointer) {
    return pointer_type(module, StorageClassFunction, pointee_of(module, pointer));
}

static InstId make_local(Function *function, InstId global) {
    Module *module = function->module;
    InstId local = copy_inst(module, global);
    set_type(module, local, as_local_pointer(module, global));
    literals_of(inst_at(module, local))[0] = StorageClassFunction;
    PUSH(module->arena, function->variables, local);
    return local;
}

static bool localize_into(Function *function) {
    Module *module = function->module;
    Scope scope = begin_scope(module->context);
    PointerUses uses = find_pointer_uses(function, REGION_PRIVATE);
    IdMap *locals = new_map(module);
    InstVector moved = {0};
    FOR_EACH (InstId, id, uses.insts) {
        InstId pointer = accessed_pointer(module, id), global = uses_of_root(&uses, pointer)->root;
        if (!can_be_local(module, global) || !is_only_accessed(&uses, global)) continue;
        if (!map_get(locals, global)) {
            map_set(locals, global, make_local(function, global));
            PUSH(module->scratch, moved, global);
        }
        if (pointer == global) set_operand(module, id, ACCESSED_POINTER, map_get(locals, global));
        if (is_access_chain(opcode_of(module, id))) set_type(module, id, as_local_pointer(module, id));
    }
    if (moved.count) note_localized_variables(function, locals);
    FOR_EACH (InstId, global, moved) remove_inst(module, global);
    end_scope(module->context, scope);
    return moved.count;
}

/* Use counts do not see what stands outside functions, such as a global that holds another's address. */
static bool names_a_private(const Module *module, Section section) {
    FOR_EACH (InstId, id, module->sections[section]) {
        if (has_trait(opcode_of(module, id), TRAIT_DEBUG_INFO)) continue;
        FOR_EACH_OPERAND (value, module, inst_at(module, id))
            if (is_private(module, value)) return true;
    }
    return false;
}

bool localize_private_variables(Module *module) {
    bool has_privates = false;
    FOR_EACH (InstId, global, module->sections[SECTION_GLOBALS])
        has_privates |= can_be_local(module, global) && use_count(module, global);
    if (!has_privates || names_a_private(module, SECTION_GLOBALS) ||
        names_a_private(module, SECTION_TRAILER) || names_a_private(module, SECTION_EXECUTION_MODES))
        return false;

    bool changed = false;
    IdMap *done = new_map(module);
    FOR_EACH (InstId, entry_point, module->sections[SECTION_ENTRY_POINTS]) {
        if (opcode_of(module, entry_point) != OpEntryPoint) continue;
        InstId entry = entry_point_function(module, entry_point);
        if (!use_count(module, entry) && map_add(done, entry))
            changed |= localize_into(function_declared_by(module, entry));
    }
    return changed;
}
