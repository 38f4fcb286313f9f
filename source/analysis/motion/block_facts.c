#include "analysis/motion/block_facts.h"

#include "analysis/memory/alias_roots.h"
#include "analysis/motion/motion.h"

/* How far a search goes up the dominator tree, and on past the block. */
enum { MAX_DOMINATORS = 64, MAX_POSTDOMINATORS = 16 };

/* A place in a buffer, as a path. Places are ordered as their steps are, which count from 1. After the last
 * comes AT_START or AT_END of the part that they name. */
enum { POSITION_STEPS = 6, AT_START = 0, AT_END = INT32_MAX };

typedef struct Position {
    uint32_t steps[POSITION_STEPS];
} Position;

typedef struct Read {
    InstId buffer;
    Position end;
} Read;

/* Each field is a running total of the blocks before this one, so a range of blocks takes a subtraction. */
typedef struct Totals {
    uint32_t reads, exits, clocks;
} Totals;

struct BlockFacts {
    Totals *before;     /* by order, and one more */
    VECTOR(Read) reads; /* the furthest of each block in each buffer */
};

static bool is_before(const Position *a, const Position *b) {
    for (uint32_t i = 0; i < POSITION_STEPS; i++)
        if (a->steps[i] != b->steps[i]) return a->steps[i] < b->steps[i];
    return false;
}

/* Where the first `length` steps end. Below a run-time index, a matrix, which may lie by rows, or a struct
 * with shuffled offsets, the path tells no more, and the answer is `otherwise` of that part. */
static Position end_of(Aliases *aliases, const Access *access, uint32_t length, uint32_t otherwise) {
    const Module *module = aliases->module;
    Position position = {{AT_START}};
    TypeId type = pointee_of(module, access->root);
    uint32_t i = 0, steps_that_tell = 0; /* the end of a last member is the end of what holds it */
    for (; i < length && i + 1 < POSITION_STEPS; i++) {
        const Type *part = type_at(module, type);
        uint32_t index = (uint32_t)access->path[i].offset;
        if (access->path[i].base || index >= part->length || part->kind == TYPE_MATRIX) break;
        if (part->kind == TYPE_STRUCT && !has_ascending_offsets(aliases, type)) break;
        position.steps[i] = index + 1;
        if (index + 1 < part->length) steps_that_tell = i + 1;
        type = member_type(module, type, index);
    }
    if (i < length && otherwise == AT_START) return position;
    while (i > steps_that_tell) position.steps[--i] = AT_START;
    position.steps[i] = AT_END;
    return position;
}

bool is_single_uniform_buffer(const Module *module, const Access *access) {
    return access->flags & ACCESS_VARIABLE && !access->descriptor_steps &&
           is_uniform_block(module, access->root);
}

static void note_load(Aliases *aliases, BlockFacts *facts, uint32_t first_of_block, InstId load) {
    Module *module = aliases->module;
    if (type_of(module, load_pointer(module, load))->storage != StorageClassUniform) return;
    Access access;
    find_access(aliases, load_pointer(module, load), &access);
    if (access.flags != ACCESS_VARIABLE || access.descriptor_steps || !is_read_only(&access)) return;
    Read read = {access.root, end_of(aliases, &access, access.length, AT_START)};
    for (uint32_t i = first_of_block; i < facts->reads.count; i++) {
        Read *known = &facts->reads.items[i];
        if (known->buffer != read.buffer) continue;
        if (is_before(&known->end, &read.end)) *known = read;
        return;
    }
    PUSH(module->arena, facts->reads, read);
}

static bool leaves_early(const Module *module, BlockId block) {
    return !block_at(module, block)->successors.count && block_at(module, block)->construct &&
           terminator_opcode(module, block) != OpUnreachable;
}

static Totals count_block(Aliases *aliases, BlockFacts *facts, Totals totals, BlockId block) {
    const Module *module = aliases->module;
    SCAN_INSTS (id, module, block) {
        Opcode opcode = opcode_of(module, id);
        if (opcode == OpLoad) note_load(aliases, facts, totals.reads, id);
        totals.exits += may_not_return(opcode);
        totals.clocks += opcode == OpFunctionCall || opcode == OpReadClockKHR || opcode == ExtTimeAMD;
    }
    totals.exits += leaves_early(module, block);
    totals.reads = facts->reads.count;
    return totals;
}

static const BlockFacts *require_block_facts(Function *function) {
    if (!must_build(function, ANALYSIS_MOTION)) return function->cached.block_facts;
    Arena *arena = function->module->arena;
    BlockFacts *facts = function->cached.block_facts = NEW_ZEROED(arena, BlockFacts, 1);
    facts->before = NEW_ZEROED(arena, Totals, function->blocks.count + 1);
    Aliases aliases = new_aliases(function);
    FOR_EACH_BLOCK (block, function)
        facts->before[block_index + 1] = count_block(&aliases, facts, facts->before[block_index], block);
    return facts;
}

static bool reaches(const BlockFacts *facts, const Block *block, const Read *wanted) {
    for (uint32_t i = facts->before[block->order].reads; i < facts->before[block->order + 1].reads; i++)
        if (facts->reads.items[i].buffer == wanted->buffer)
            return !is_before(&facts->reads.items[i].end, &wanted->end);
    return false;
}

/* A block outside all constructs follows each that stands before it, unless the function may end on the way.
 */
static bool is_read_later(const Module *module, const BlockFacts *facts, const Block *block,
                          const Read *wanted) {
    while (block->construct) block = block_at(module, block->construct);
    uint32_t exits = facts->before[block->order].exits;
    for (uint32_t steps = 0; steps < MAX_POSTDOMINATORS && (block->merge || block->successors.count == 1);
         steps++) {
        block = block_at(module, block->merge ? block->merge : block->successors.items[0]);
        if (facts->before[block->order + 1].exits != exits) return false;
        if (reaches(facts, block, wanted)) return true;
    }
    return false;
}

bool is_read_as_far(Aliases *aliases, const Access *access, uint32_t length, BlockId id) {
    const Module *module = aliases->module;
    const BlockFacts *facts = require_block_facts(aliases->function);
    const Read wanted = {access->root, end_of(aliases, access, length, AT_END)};
    const Block *block = block_at(module, id), *above = block;
    /* After a call, the rest of the block itself need not run. */
    bool may_stop =
        facts->before[block->order + 1].exits != facts->before[block->order].exits + leaves_early(module, id);
    for (uint32_t steps = 0; steps < MAX_DOMINATORS; steps++, above = block_at(module, above->dominator)) {
        if ((steps || !may_stop) && reaches(facts, above, &wanted)) return true;
        if (!above->order) break;
    }
    return module->is_structured && is_read_later(module, facts, block, &wanted);
}

bool may_read_clock(const Module *module) {
    return has_capability(module, CapabilityShaderClockKHR) || module->imports[OPCODE_INFO[ExtTimeAMD].set];
}

bool has_clock_between(Function *function, BlockId first, BlockId last) {
    const Totals *before = require_block_facts(function)->before;
    return before[block_at(function->module, last)->order + 1].clocks !=
           before[block_at(function->module, first)->order].clocks;
}
