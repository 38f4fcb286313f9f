/* Keeps one of each set of functions that have the same body. Templates and overloads make them. This is
 * identical code folding.
 *
 * A hash of opcodes and constants finds the candidates, and one walk of both bodies in order compares them,
 * matching values and blocks by position.
 *
 * Redirects the calls, and leaves the duplicates for remove_dead_functions().
 */
#include "analysis/module/call_graph.h"
#include "ir/cfg/clone.h"
#include "pass/pass.h"

static uint32_t hash_function(const Function *function) {
    const Module *module = function->module;
    uint32_t hash = function_signature(module, function->declaration);
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INST (id, module, block) {
            hash = hash_mix(hash, opcode_of(module, id));
            FOR_EACH_OPERAND (value, module, inst_at(module, id))
                if (is_constant(module, value) || opcode_of(module, value) == OpFunction)
                    hash = hash_mix(hash, value);
        }
    }
    return hash;
}

/* All that a function defines, in an order in which equal functions agree. */
static InstVector list_function(const Function *function) {
    Module *module = function->module;
    InstVector listing = {0};
    PUSH(module->scratch, listing, function->declaration);
    FOR_EACH (InstId, parameter, function->parameters) PUSH(module->scratch, listing, parameter);
    FOR_EACH (InstId, variable, function->variables) PUSH(module->scratch, listing, variable);
    FOR_EACH_BLOCK (block, function)
        FOR_EACH_INST (id, module, block) PUSH(module->scratch, listing, id);
    return listing;
}

static bool same_inst(Module *module, CloneMap map, InstId a, InstId b) {
    InstForm form = form_of(module, a);
    InstId *operands = NEW_ARRAY(module->scratch, InstId, form.operand_count);
    for (uint32_t i = 0; i < form.operand_count; i++)
        operands[i] = cloned_value(module, map, form.operands[i]);
    form.operands = operands;
    return has_form(module, b, &form) && inst_at(module, a)->flags == inst_at(module, b)->flags &&
           same_decorations(module, a, b);
}

static bool same_blocks(CloneMap map, const BlockVector *a, const BlockVector *b) {
    if (a->count != b->count) return false;
    FOR_EACH (BlockId, block, *a)
        if (cloned_block(map, block) != b->items[block_index]) return false;
    return true;
}

static bool same_edges(Module *module, CloneMap map, const Block *a, const Block *b) {
    return cloned_block(map, a->merge) == b->merge &&
           cloned_block(map, a->continue_target) == b->continue_target &&
           same_inst(module, map, a->hints, b->hints) && same_blocks(map, &a->successors, &b->successors) &&
           same_blocks(map, &a->predecessors, &b->predecessors);
}

static bool same_function(const Function *a, const Function *b) {
    Module *module = a->module;
    Scope scope = begin_scope(module->context);
    InstVector first = list_function(a), second = list_function(b);
    CloneMap map = new_clone_map(module);
    bool same = first.count == second.count && a->blocks.count == b->blocks.count;
    for (uint32_t i = 0; same && i < first.count; i++) map_set(map.values, first.items[i], second.items[i]);
    for (uint32_t i = 0; same && i < a->blocks.count; i++)
        map_set(map.blocks, a->blocks.items[i], b->blocks.items[i]);
    for (uint32_t i = 0; same && i < first.count; i++)
        same = same_inst(module, map, first.items[i], second.items[i]);
    for (uint32_t i = 0; same && i < a->blocks.count; i++)
        same = same_edges(module, map, block_at(module, a->blocks.items[i]),
                          block_at(module, b->blocks.items[i]));
    end_scope(module->context, scope);
    return same;
}

/* Callees first, so that callers which differed only in them are equal by the time they are compared. */
bool merge_equal_functions(Module *module) {
    enum { MAX_COMPARISONS = 8 };
    CallGraph graph = build_call_graph(module);
    HashTable seen = hash_table(module->scratch, graph.callees_first.count);
    bool changed = false;
    FOR_EACH (Function *, function, graph.callees_first) {
        if (call_node(&graph, function)->is_root) continue;
        uint32_t hash = hash_function(function), comparisons = 0;
        HashSlot *slot = hash_first(&seen, hash);
        while (slot->value && ++comparisons <= MAX_COMPARISONS &&
               !same_function(function, function_declared_by(module, slot->value)))
            slot = hash_next(&seen, slot, hash);
        if (!slot->value) {
            hash_fill(&seen, slot, hash, function->declaration);
        } else if (comparisons <= MAX_COMPARISONS) {
            remove_function(function);
            replace_inst(module, function->declaration, slot->value);
            changed = true;
        }
    }
    return changed;
}
