/* Gives a declaration of its own to each value that SPIRV-Cross would otherwise get wrong.
 *
 * It declares a value that outlives its construct ahead, and assigns it later. An initializer list cannot be
 * assigned, so a struct or an array passes through OpCopyObject. It declares no buffer reference ahead at
 * all, so that passes through a variable.
 *
 * It puts off an expression until its use, unless a store to the variable behind it comes between. A load
 * through a converted address has no such variable, and would read too late. And for GLSL ES 1.00 it inserts
 * into a transposed matrix as if that were a variable. OpCopyObject has both evaluated where they stand.
 */
#include "pass/cfg/translator_values.h"

#include "analysis/memory/alias.h"
#include "analysis/module/legacy_glsl.h"

static bool needs_initializer_list(const Module *module, InstId id) {
    Opcode opcode = opcode_of(module, id);
    if ((opcode != OpCompositeConstruct && opcode != OpLoad) || !is_aggregate(type_of(module, id)))
        return false;
    uint32_t storage = opcode == OpLoad ? type_of(module, load_pointer(module, id))->storage : 0;
    return opcode != OpLoad || storage == StorageClassStorageBuffer || storage == StorageClassUniform;
}

static bool is_declared_ahead(const Module *module, InstId value, InstId user, uint32_t position) {
    BlockId home = block_of(module, value), place = block_of(module, user);
    const Block *block = block_at(module, home);
    bool is_phi = opcode_of(module, user) == OpPhi;
    if ((block->in_continue || block_at(module, place)->in_continue) && (is_phi || place != home))
        return true;
    if (is_phi) place = block_at(module, place)->predecessors.items[position];
    if (place != home && (block->continue_target || block_at(module, place)->in_continue)) return true;
    BlockId scope = block->construct;
    return scope && place != scope && !construct_holds(module, scope, place);
}

static bool needs_own_declaration(const Module *module, InstId value, InstId user, uint32_t position) {
    if (opcode_of(module, value) == OpTranspose)
        return opcode_of(module, user) == OpCompositeInsert && has_legacy_stage(module);
    return needs_initializer_list(module, value) && is_declared_ahead(module, value, user, position);
}

static bool has_delicate_value(const Function *function) {
    const Module *module = function->module;
    if (function->blocks.count == 1 && !may_hold_any(module, (Opcode[]){OpTranspose, OpNop})) return false;
    FOR_EACH_BLOCK (block, function) {
        bool is_nested = block_at(module, block)->construct || block_at(module, block)->loop;
        SCAN_INSTS (id, module, block)
            if (opcode_of(module, id) == OpTranspose ||
                (is_nested && (needs_initializer_list(module, id) || is_computed_address(module, id))))
                return true;
    }
    return false;
}

static void pass_through_copy(Module *module, InstId id) {
    InstId source = copy_inst(module, id);
    insert_inst(module, source, block_of(module, id), id);
    rewrite_inst(module, id, &(InstForm){OpCopyObject, type_id_of(module, id), &source, 1, NULL, 0});
}

static void pass_through_variable(Function *function, IdMap *variables, InstId user, uint32_t position) {
    Module *module = function->module;
    InstId value = operand(module, user, position);
    if (!map_get(variables, value)) {
        map_set(variables, value, add_variable(function, type_id_of(module, value)));
        Builder builder = builder_after(module, value);
        build_store(&builder, map_get(variables, value), value);
    }
    const BlockVector *predecessors = &block_at(module, block_of(module, user))->predecessors;
    Builder builder = opcode_of(module, user) == OpPhi
                          ? builder_before_terminator(module, predecessors->items[position])
                          : builder_before(module, user);
    set_operand(module, user, position, build_load(&builder, map_get(variables, value)));
}

/* An access chain is only text there, so its base is needed wherever the chain is. */
static bool mend_chain(Function *function, IdMap *variables, InstId user, uint32_t position) {
    Module *module = function->module;
    InstId chain = operand(module, user, position);
    if (!is_access_chain(opcode_of(module, chain)) || opcode_of(module, user) == OpPhi) return false;
    InstId base = chain_base(module, chain);
    if (!block_of(module, base) || !is_computed_address(module, base) ||
        !is_declared_ahead(module, base, user, position))
        return false;
    InstId copy = copy_inst(module, chain);
    insert_inst(module, copy, block_of(module, user), user);
    set_operand(module, user, position, copy);
    pass_through_variable(function, variables, copy, CHAIN_BASE);
    return true;
}

static bool mend_scopes(Function *function) {
    if (!has_delicate_value(function)) return false;
    Module *module = function->module;
    IdMap *variables = new_map(module);
    bool changed = false;
    FOR_EACH_BLOCK (block, function) {
        SCAN_INSTS (id, module, block) {
            FOR_EACH_OPERAND (value, module, inst_at(module, id)) {
                if (!block_of(module, value)) continue;
                if (needs_own_declaration(module, value, id, value_position))
                    pass_through_copy(module, value);
                else if (is_computed_address(module, value) &&
                         is_declared_ahead(module, value, id, value_position))
                    pass_through_variable(function, variables, id, value_position);
                else if (!mend_chain(function, variables, id, value_position))
                    continue;
                changed = true;
            }
        }
    }
    return changed;
}

static bool is_untracked_load(const Module *module, InstId id) {
    if (opcode_of(module, id) != OpLoad) return false;
    InstId root = root_of(module, load_pointer(module, id));
    return is_computed_address(module, root) && opcode_of(module, root) != OpLoad && block_of(module, root);
}

/* One whose user comes before any write can wait, as long as that is no expression itself. */
static bool is_stored_at_once(const Module *module, InstId load) {
    InstId next = next_inst(module, load);
    while (is_access_chain(opcode_of(module, next))) next = next_inst(module, next);
    return use_count(module, load) == 1 && opcode_of(module, next) == OpStore &&
           store_value(module, next) == load;
}

static bool mend_loads(Function *function) {
    Module *module = function->module;
    if (!has_capability(module, CapabilityPhysicalStorageBufferAddresses)) return false;
    bool changed = false;
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INST (id, module, block) {
            if (!is_untracked_load(module, id) || is_stored_at_once(module, id) || type_of(module, id)->holds)
                continue;
            pass_through_copy(module, id);
            changed = true;
        }
    }
    return changed;
}

bool mend_values(Function *function) {
    bool changed = mend_loads(function);
    return mend_scopes(function) || changed;
}
