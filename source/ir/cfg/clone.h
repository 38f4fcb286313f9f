/* Copies of regions of a function. */
#ifndef HONE_IR_CFG_CLONE_H
#define HONE_IR_CFG_CLONE_H

#include "ir/cfg/cfg.h"

/* From originals to their copies. What is not in a map stands for itself. */
typedef struct CloneMap {
    IdMap *values, *blocks;
} CloneMap;

static inline CloneMap new_clone_map(Module *module) { return (CloneMap){new_map(module), new_map(module)}; }

static inline InstId cloned_value(const Module *module, CloneMap map, InstId value) {
    InstId copy = map_get(map.values, value);
    return copy ? resolve(module, copy) : value;
}

static inline BlockId cloned_block(CloneMap map, BlockId block) {
    BlockId copy = map_get(map.blocks, block);
    return copy ? copy : block;
}

/* Copies blocks, in the order that they have, into a function, and records the copies in the map.
 *
 * An instruction that the map already holds is not copied: that is how parameters become arguments, and a
 * loop's phis the values of one iteration. Edges into the region are not copied. Edges out of it are, and the
 * phis at their ends get the copied inputs. Uses of the region's values outside it go on using the originals:
 * see repair.h. */
void clone_blocks(Function *function, const BlockId *blocks, uint32_t count, CloneMap map);

/* Copies blocks that run one after another, and have no phis, into one block, before its terminator. Their
 * own terminators are left out, though not the debug records of those. The map is used as above. */
void clone_path(Module *module, const BlockVector *path, BlockId into, CloneMap map);

#endif
