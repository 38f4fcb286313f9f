#include "ir/core/dirty.h"

void forget_declaration_facts(Module *module) {
    map_clear(declaration_facts(module));
    *entry_facts(module) = (EntryFacts){0};
}

void forget_analyses(Module *module) {
    forget_declaration_facts(module);
    module->cached.knows_nan_tests = false;
    FOR_EACH_FUNCTION (function, module) function->freshness.valid &= ANALYSIS_CFG;
}

void forget_everything(Module *module) {
    forget_analyses(module);
    FOR_EACH_FUNCTION (function, module) mark_all_dirty(function);
}

/* A loop is clean only while those inside it are, so the climb can stop at one that is not. */
void mark_loops_dirty(Module *module, BlockId block) {
    for (Block *loop; (loop = block_at(module, block_at(module, block)->loop))->is_clean_loop;) {
        loop->is_clean_loop = false;
        block = loop->construct;
    }
}
