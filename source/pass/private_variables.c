/* Makes a Private variable a local of the one entry point that uses it, where it can be promoted.
 *
 *     float x; void main() { x = 1; }    ->    void main() { float x; x = 1; }
 *
 * Only of an entry point that nothing calls: in any other function the value outlives a call.
 */
#include "pass/passes.h"

typedef struct Accesses {
    InstVector insts;
    IdMap *roots;       /* from a pointer to the Private variable that it points into */
    IdMap *unexplained; /* from such a variable to how many uses of its pointers are not among `insts` */
} Accesses;

static bool is_private(const Module *module, InstId id) {
    return opcode_of(module, id) == OpVariable && variable_storage(module, id) == StorageClassPrivate;
}

static void find_accesses(Function *function, Accesses *accesses) {
    Module *module = function->module;
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INST (id, module, block) {
            Opcode opcode = opcode_of(module, id);
            if (opcode != OpLoad && opcode != OpStore && !is_access_chain(opcode)) continue;
            InstId root = map_get(accesses->roots, sole_operand(module, id));
            if (!root) continue;
            PUSH(module->scratch, accesses->insts, id);
            if (is_access_chain(opcode)) map_set(accesses->roots, id, root);
            uint32_t new_uses = is_access_chain(opcode) ? use_count(module, id) : 0;
            map_set(accesses->unexplained, root, map_get(accesses->unexplained, root) + new_uses - 1);
        }
    }
}

static TypeId as_local_pointer(Module *module, InstId pointer) {
    return pointer_type(module, StorageClassFunction, pointee_of(module, pointer));
}

static InstId make_local(Function *function, InstId global) {
    Module *module = function->module;
    InstId local = copy_inst(module, global);
    inst_at(module, local)->type = as_local_pointer(module, global);
    literals_of(inst_at(module, local))[0] = StorageClassFunction;
    PUSH(module->arena, function->variables, local);
    return local;
}

static bool localize_into(Function *function, const InstVector *privates) {
    Module *module = function->module;
    Scope scope = begin_scope(module->context);
    Accesses accesses = {.roots = new_map(module), .unexplained = new_map(module)};
    FOR_EACH (InstId, global, *privates) {
        map_set(accesses.roots, global, global);
        map_set(accesses.unexplained, global, use_count(module, global));
    }
    find_accesses(function, &accesses);

    IdMap *locals = new_map(module);
    bool changed = false;
    FOR_EACH (InstId, id, accesses.insts) {
        InstId pointer = sole_operand(module, id), global = map_get(accesses.roots, pointer);
        if (map_get(accesses.unexplained, global)) continue;
        if (!map_get(locals, global)) map_set(locals, global, make_local(function, global));
        if (pointer == global) set_operand(module, id, SOLE_OPERAND, map_get(locals, global));
        if (is_access_chain(opcode_of(module, id))) inst_at(module, id)->type = as_local_pointer(module, id);
        changed = true;
    }
    FOR_EACH (InstId, global, *privates)
        if (map_get(locals, global)) remove_inst(module, global);
    end_scope(module->context, scope);
    return changed;
}

bool localize_private_variables(Module *module) {
    InstVector privates = {0};
    FOR_EACH (InstId, global, module->sections[SECTION_GLOBALS]) {
        Opcode opcode = opcode_of(module, global);
        if (is_private(module, global) && use_count(module, global) &&
            !has_decoration(module, global, DecorationLinkageAttributes))
            PUSH(module->scratch, privates, global);
        /* Use counts do not see a global that holds another's address. */
        if (opcode != OpVariable && opcode != OpExtInst && opcode != OpSpecConstantOp) continue;
        FOR_EACH_OPERAND (value, module, inst_at(module, global))
            if (is_private(module, value)) return false;
    }
    if (!privates.count) return false;

    bool changed = false;
    IdMap *done = new_map(module);
    FOR_EACH (InstId, entry_point, module->sections[SECTION_ENTRY_POINTS]) {
        if (opcode_of(module, entry_point) != OpEntryPoint) continue;
        InstId entry = entry_point_function(module, entry_point);
        if (!use_count(module, entry) && map_add(done, entry))
            changed |= localize_into(function_declared_by(module, entry), &privates);
    }
    return changed;
}
