#include "analysis/frontiers.h"

Frontiers find_frontiers(Function *function) {
    Module *module = function->module;
    ASSERT(module, is_valid(function, ANALYSIS_CFG));
    Frontiers frontiers = {.module = module,
                           .of_block = NEW_ZEROED(module->scratch, uint32_t, function->blocks.count),
                           .joined_in = NEW_ZEROED(module->scratch, uint32_t, function->blocks.count)};
    RESERVE(module->scratch, frontiers.links, 2 * function->blocks.count);
    PUSH(module->scratch, frontiers.links, (FrontierLink){0});
    /* Backwards, so that each list is in the order of the blocks. */
    FOR_EACH_BLOCK_REVERSE (id, function) {
        const Block *join = block_at(module, id);
        if (join->predecessors.count < 2 || join->is_stub) continue;
        FOR_EACH (BlockId, climber, join->predecessors) {
            if (block_at(module, climber)->is_stub) continue;
            for (; climber != join->dominator; climber = block_at(module, climber)->dominator) {
                uint32_t *list = &frontiers.of_block[block_at(module, climber)->order];
                if (frontiers.links.items[*list].join == id) break;
                PUSH(module->scratch, frontiers.links, ((FrontierLink){id, *list}));
                *list = frontiers.links.count - 1;
            }
        }
    }
    return frontiers;
}

static void add_frontier_of(Frontiers *frontiers, BlockId block, BlockId scope) {
    Module *module = frontiers->module;
    const FrontierLink *links = frontiers->links.items;
    for (uint32_t at = frontiers->of_block[block_at(module, block)->order]; at; at = links[at].next) {
        BlockId join = links[at].join;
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
