#include "analysis/frontiers.h"

Frontiers find_frontiers(Function *function) {
    Module *module = function->module;
    Frontiers frontiers = {.module = module,
                           .of_block = NEW_ZEROED(module->scratch, BlockVector, function->blocks.count),
                           .joined_in = NEW_ZEROED(module->scratch, uint32_t, function->blocks.count)};
    FOR_EACH_BLOCK (id, function) {
        const Block *join = block_at(module, id);
        if (join->predecessors.count < 2 || join->is_stub) continue;
        FOR_EACH (BlockId, climber, join->predecessors) {
            if (block_at(module, climber)->is_stub) continue;
            for (; climber != join->dominator; climber = block_at(module, climber)->dominator) {
                BlockVector *frontier = &frontiers.of_block[block_at(module, climber)->order];
                if (frontier->count && LAST(*frontier) == id) break;
                PUSH(module->scratch, *frontier, id);
            }
        }
    }
    return frontiers;
}

static void add_frontier_of(Frontiers *frontiers, BlockId block, BlockId scope) {
    Module *module = frontiers->module;
    FOR_EACH (BlockId, join, frontiers->of_block[block_at(module, block)->order]) {
        uint32_t *joined_in = &frontiers->joined_in[block_at(module, join)->order];
        if (*joined_in == frontiers->query || (scope && (join == scope || !dominates(module, scope, join))))
            continue;
        *joined_in = frontiers->query;
        PUSH(module->scratch, frontiers->joins, join);
    }
}

const BlockVector *find_joins(Frontiers *frontiers, const BlockVector *definitions, BlockId scope) {
    frontiers->query++;
    frontiers->joins.count = 0;
    FOR_EACH (BlockId, block, *definitions) add_frontier_of(frontiers, block, scope);
    FOR_EACH (BlockId, block, frontiers->joins) add_frontier_of(frontiers, block, scope);
    return &frontiers->joins;
}
