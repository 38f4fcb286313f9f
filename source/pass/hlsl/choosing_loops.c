/* Asks for the loops to be unrolled that a choice of resource depends on, although it is made outside them.
 *
 *     for (i = 0; i < 3; i++) if (i == 2) break; use(textures[i]);    ->    [unroll] for ...
 *
 * It takes the backward slice of each such choice, through operands and through the branches that decide
 * phis, and hints each loop that the slice meets.
 *
 * Changes only loop controls.
 */
#include "pass/pass.h"

typedef struct Slice {
    Module *module;
    InstVector members;
    IdMap *listed;
} Slice;

static void add(Slice *slice, InstId id) {
    if (block_of(slice->module, id) && map_add(slice->listed, id))
        PUSH(slice->module->scratch, slice->members, id);
}

static bool chooses_resource(const Module *module, InstId id) {
    Opcode opcode = opcode_of(module, id);
    const Type *type = type_of(module, id);
    if (is_access_chain(opcode))
        return type->storage == StorageClassFunction && type_at(module, type->element)->holds & HOLDS_HANDLE;
    return (opcode == OpPhi || opcode == OpSelect) && type->holds & HOLDS_HANDLE;
}

/* The branches that decide which way control comes into a block. */
static void add_branches_to(Slice *slice, BlockId block) {
    const Module *module = slice->module;
    FOR_EACH (BlockId, predecessor, block_at(module, block)->predecessors) {
        add(slice, terminator_of(module, predecessor));
        add(slice, terminator_of(module, block_at(module, predecessor)->construct));
    }
}

bool hint_loops_that_choose(Function *function) {
    Module *module = function->module;
    Slice slice = {.module = module, .listed = new_map(module)};
    FOR_EACH_BLOCK (block, function)
        FOR_EACH_INST (id, module, block)
            if (chooses_resource(module, id)) add(&slice, id);
    IdMap *joins = new_map(module);
    bool changed = false;
    FOR_EACH (InstId, id, slice.members) {
        FOR_EACH_OPERAND (value, module, inst_at(module, id)) add(&slice, value);
        BlockId block = block_of(module, id);
        if (opcode_of(module, id) != OpPhi || !map_add(joins, block)) continue;
        add_branches_to(&slice, block);
        if (!is_loop_header(module, block)) continue;
        add_branches_to(&slice, block_at(module, block)->merge);
        changed |= !(control_mask(module, block) & LoopControlUnrollMask);
        set_hints(module, block, (const uint32_t[]){LoopControlUnrollMask}, 1);
    }
    return changed;
}
