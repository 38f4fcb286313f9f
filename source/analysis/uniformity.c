/* Each sweep takes what comes round a loop to be uniform until a sweep has shown otherwise. */
#include "analysis/uniformity.h"

enum { MAX_HOPEFUL_SWEEPS = 4 };
enum { NOT_SEEN, UNIFORM, DIVERGENT };

struct Uniformity {
    const LoopNest *nest;
    const Module *module;
    Aliases *aliases;
    IdMap *states;
    uint32_t *last_split; /* by order: the order, plus one, of the last divergent branch before that block */
    bool trusts_back_edges;
};

static bool has_split_between(const Uniformity *uniformity, uint32_t first, uint32_t end) {
    return uniformity->last_split[end] > first;
}

bool is_uniform_in(const Uniformity *uniformity, InstId value, BlockId block) {
    const Module *module = uniformity->module;
    if (!block_of(module, value))
        return opcode_of(module, value) != OpFunctionParameter && !is_undef(module, value);
    if (map_get(uniformity->states, value) != UNIFORM) return false;
    const Loop *left = NULL;
    for (const Loop *loop = loop_of(uniformity->nest, block_of(module, value));
         loop && !loop_holds(module, loop, block); loop = loop->parent)
        left = loop;
    return !left || !has_split_between(uniformity, left->first, left->end);
}

static bool is_uniform_built_in(const Module *module, InstId variable) {
    InstId decoration = find_decoration(module, variable, DecorationBuiltIn);
    switch (decoration ? decoration_value(module, decoration) : BuiltInPosition) {
    case BuiltInNumWorkgroups:
    case BuiltInWorkgroupSize:
    case BuiltInWorkgroupId:
    case BuiltInNumSubgroups:
    case BuiltInBaseVertex:
    case BuiltInBaseInstance:
    case BuiltInDrawIndex:
    case BuiltInDeviceIndex: return true;
    default: return false;
    }
}

static bool reads_common_memory(const Uniformity *uniformity, InstId load) {
    const Module *module = uniformity->module;
    Access access;
    find_access(uniformity->aliases, load_pointer(module, load), &access);
    if (!is_read_only(&access) || !(access.flags & ACCESS_VARIABLE)) return false;
    switch (variable_storage(module, access.root)) {
    case StorageClassInput: return is_uniform_built_in(module, access.root);
    case StorageClassUniformConstant:
    case StorageClassUniform:
    case StorageClassPushConstant:
    case StorageClassStorageBuffer: return true;
    default: return false;
    }
}

static bool is_uniform_phi(const Uniformity *uniformity, InstId phi) {
    const Module *module = uniformity->module;
    BlockId id = block_of(module, phi);
    const Block *block = block_at(module, id);
    bool is_plain_header = block->continue_target && block->predecessors.count == 2;
    if (!is_plain_header &&
        has_split_between(uniformity, block_at(module, block->dominator)->order, block->order))
        return false;
    FOR_EACH (BlockId, predecessor, block->predecessors) {
        InstId input = phi_input(module, phi, predecessor_index);
        bool comes_round = block_at(module, predecessor)->order >= block->order;
        if (comes_round && !uniformity->trusts_back_edges) return false;
        if (comes_round && block_of(module, input) && map_get(uniformity->states, input) == NOT_SEEN)
            continue;
        if (!is_uniform_in(uniformity, input, id)) return false;
    }
    return true;
}

static bool is_uniform_inst(const Uniformity *uniformity, InstId id) {
    const Module *module = uniformity->module;
    if (opcode_of(module, id) == OpPhi) return is_uniform_phi(uniformity, id);
    if (opcode_of(module, id) == OpLoad ? !reads_common_memory(uniformity, id) : !is_pure(module, id))
        return false;
    FOR_EACH_OPERAND (value, module, inst_at(module, id))
        if (!is_uniform_in(uniformity, value, block_of(module, id))) return false;
    return true;
}

/* Returns whether it learned anything. */
static bool sweep(Uniformity *uniformity) {
    const Module *module = uniformity->module;
    bool changed = false;
    FOR_EACH_BLOCK (block, uniformity->nest->function) {
        FOR_EACH_INST (id, module, block) {
            uint32_t state = map_get(uniformity->states, id);
            if (state == DIVERGENT || !type_id_of(module, id)) continue;
            map_set(uniformity->states, id, is_uniform_inst(uniformity, id) ? UNIFORM : DIVERGENT);
            changed |= map_get(uniformity->states, id) != state;
        }
        bool splits =
            block_at(module, block)->successors.count > 1 &&
            !is_uniform_in(uniformity, branch_condition(module, terminator_of(module, block)), block);
        uniformity->last_split[block_index + 1] =
            splits ? block_index + 1 : uniformity->last_split[block_index];
    }
    return changed;
}

Uniformity *find_uniformity(const LoopNest *nest, Aliases *aliases) {
    Module *module = nest->function->module;
    Uniformity *uniformity = NEW_ARRAY(module->scratch, Uniformity, 1);
    *uniformity = (Uniformity){nest,
                               module,
                               aliases,
                               new_map(module),
                               NEW_ZEROED(module->scratch, uint32_t, nest->function->blocks.count + 1),
                               true};
    for (uint32_t sweeps = 1; sweep(uniformity) && uniformity->trusts_back_edges; sweeps++)
        uniformity->trusts_back_edges = sweeps < MAX_HOPEFUL_SWEEPS;
    return uniformity;
}
