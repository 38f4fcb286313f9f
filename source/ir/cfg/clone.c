#include "ir/cfg/clone.h"

#include "ir/cfg/cfg_edit.h"
#include "ir/core/operands.h"
#include "ir/debug/debug_info.h"

static InstId copy_mapped(Module *module, InstId id, CloneMap map) {
    InstId copy_id = copy_inst(module, id);
    Inst *copy = inst_at(module, copy_id);
    for (uint32_t i = 0; i < copy->operand_count; i++)
        copy->operands[i] = cloned_value(module, map, copy->operands[i]);
    return copy_id;
}

/* Phis come without inputs, since those may not be copied yet. */
static void clone_instructions(Module *module, BlockId block, BlockId into, CloneMap map) {
    SCAN_INSTS (id, module, block) {
        if (map_get(map.values, id)) continue;
        InstId copy = copy_mapped(module, id, map);
        if (opcode_of(module, id) == OpPhi) inst_at(module, copy)->operand_count = 0;
        insert_inst(module, copy, into, NO_INST);
        map_set(map.values, id, copy);
        FOR_EACH_RECORD (record, module, id) attach_record(module, copy, copy_mapped(module, record, map));
    }
}

static void clone_inner_edges(Module *module, BlockId block, CloneMap map) {
    BlockId copy = cloned_block(map, block);
    FOR_EACH (BlockId, predecessor, block_at(module, block)->predecessors) {
        if (!map_get(map.blocks, predecessor)) continue;
        PUSH(module->arena, block_at(module, copy)->predecessors, cloned_block(map, predecessor));
        FOR_EACH_PHI (phi, module, block) {
            InstId phi_copy = map_get(map.values, phi);
            if (block_of(module, phi_copy) != copy || opcode_of(module, phi_copy) != OpPhi) continue;
            append_phi_input(module, phi_copy,
                             cloned_value(module, map, phi_input(module, phi, predecessor_index)));
        }
    }
}

static void clone_successors(Module *module, BlockId block, CloneMap map) {
    BlockId copy = cloned_block(map, block);
    uint32_t linked = new_block_mark(module);
    FOR_EACH (BlockId, successor, block_at(module, block)->successors) {
        PUSH(module->arena, block_at(module, copy)->successors, cloned_block(map, successor));
        Block *exit = block_at(module, successor);
        if (map_get(map.blocks, successor) || exit->mark == linked) continue;
        exit->mark = linked;
        PUSH(module->arena, exit->predecessors, copy);
        if (!has_phis(module, successor)) continue;
        uint32_t position = predecessor_position(module, successor, block);
        FOR_EACH_PHI (phi, module, successor)
            append_phi_input(module, phi, cloned_value(module, map, phi_input(module, phi, position)));
    }
}

void clone_blocks(Function *function, const BlockId *blocks, uint32_t count, CloneMap map) {
    Module *module = function->module;
    for (uint32_t i = 0; i < count; i++) map_set(map.blocks, blocks[i], add_block(function));
    for (uint32_t i = 0; i < count; i++) {
        const Block *original = block_at(module, blocks[i]);
        Block *copy = block_at(module, cloned_block(map, blocks[i]));
        copy->merge = cloned_block(map, original->merge);
        copy->continue_target = cloned_block(map, original->continue_target);
        copy->hints = original->hints;
        copy->source_id = original->source_id;
        clone_instructions(module, blocks[i], cloned_block(map, blocks[i]), map);
    }
    for (uint32_t i = 0; i < count; i++) {
        clone_inner_edges(module, blocks[i], map);
        clone_successors(module, blocks[i], map);
    }
}

void clone_path(Module *module, const BlockVector *path, BlockId into, CloneMap map) {
    InstId end = terminator_of(module, into);
    FOR_EACH (BlockId, block, *path) {
        SCAN_INSTS (id, module, block) {
            if (map_get(map.values, id)) continue;
            InstId holder = end;
            if (id != terminator_of(module, block)) {
                holder = copy_mapped(module, id, map);
                insert_inst(module, holder, into, end);
                hand_over_records(module, end, holder);
                map_set(map.values, id, holder);
            }
            FOR_EACH_RECORD (record, module, id)
                attach_record(module, holder, copy_mapped(module, record, map));
        }
    }
}
