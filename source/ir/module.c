#include "ir/module.h"

#include "ir/inst.h"

/* With 64 bytes each, this keeps a runaway transformation within half a gigabyte. */
enum { MAX_INSTRUCTIONS = 1 << 23 };

Module *new_module(Context *context, Settings settings) {
    Module *module = NEW_ZEROED(&context->arena, Module, 1);
    module->context = context;
    module->arena = &context->arena;
    module->scratch = &context->scratch;
    module->settings = settings;
    module->interned = hash_table(module->arena, 64);
    RESERVE(module->arena, module->types, 32u);
    RESERVE(module->arena, module->sections[SECTION_GLOBALS], 128u);
    PUSH(module->arena, module->types, (Type){0});
    allocate_inst(module);
    allocate_block(module);
    return module;
}

void add_inst_page(Module *module) {
    if (module->inst_count >= MAX_INSTRUCTIONS)
        fail(module->context, FAILURE_LIMIT, "the module needs more than %d instructions", MAX_INSTRUCTIONS);
    PUSH(module->arena, module->inst_pages, NEW_ARRAY(module->arena, Inst, 1u << INST_PAGE_SHIFT));
}

BlockId allocate_block(Module *module) {
    if (module->block_count >> BLOCK_PAGE_SHIFT == module->block_pages.count)
        PUSH(module->arena, module->block_pages, NEW_ARRAY(module->arena, Block, 1u << BLOCK_PAGE_SHIFT));
    BlockId id = (BlockId)module->block_count++;
    *block_at(module, id) = (Block){0};
    return id;
}

bool has_capability(const Module *module, uint32_t capability) {
    if (capability < 64) return module->low_capabilities >> capability & 1;
    FOR_EACH (InstId, id, module->sections[SECTION_CAPABILITIES])
        if (opcode_of(module, id) == OpCapability && literal(module, id, 0) == capability) return true;
    return false;
}

bool has_extension(const Module *module, const char *name) {
    FOR_EACH (InstId, id, module->sections[SECTION_EXTENSIONS])
        if (opcode_of(module, id) == OpExtension && strcmp(literal_string(module, id, 0), name) == 0)
            return true;
    return false;
}

Function *add_function(Module *module, InstId declaration) {
    Function *function = NEW_ZEROED(module->arena, Function, 1);
    function->module = module;
    function->declaration = declaration;
    inst_at(module, declaration)->function_index = module->functions.count;
    PUSH(module->arena, module->functions, function);
    return function;
}
