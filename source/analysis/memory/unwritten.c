#include "analysis/memory/unwritten.h"

/* The last instruction, in the order of the blocks, that can run between `first` and `last`. */
static InstId end_of_span(const Function *function, InstId first, InstId last) {
    const Module *module = function->module;
    BlockId loop = block_at(module, block_of(module, last))->loop;
    for (; loop && !construct_holds(module, loop, block_of(module, first));
         loop = block_at(module, block_at(module, loop)->construct)->loop)
        last = terminator_of(
            module, function->blocks.items[block_at(module, block_at(module, loop)->merge)->order - 1]);
    return last;
}

bool is_unwritten_between(Aliases *aliases, const Access *access, InstId first, InstId last,
                          uint32_t *budget) {
    if (is_read_only(access)) return true;
    const Function *function = aliases->function;
    const Module *module = aliases->module;
    for (InstId id = first, end = end_of_span(function, first, last); id != end; --*budget) {
        if (!*budget || may_write(aliases, id, access)) return false;
        const Inst *inst = inst_at(module, id);
        id = inst->next
                 ? inst->next
                 : block_at(module, function->blocks.items[block_at(module, inst->block)->order + 1])->first;
    }
    return true;
}
