#include "ir/module.h"

#include "ir/inst.h"

Module *new_module(Context *context, Settings settings) {
    Module *module = memset(NEW_ARRAY(&context->arena, Module, 1), 0, offsetof(Module, inst_origins));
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

/* A page starts a cache line, so that no instruction lies across two. */
static uintptr_t new_page_origin(Module *module, uint32_t first_index, uint32_t shift, size_t item_size) {
    enum { CACHE_LINE = 64 };
    uintptr_t start = (uintptr_t)arena_allocate(module->arena, (item_size << shift) + CACHE_LINE);
    return start + (0 - start) % CACHE_LINE - first_index * item_size;
}

void add_inst_page(Module *module) {
    if (module->inst_count >= MAX_INSTRUCTIONS)
        fail(module->context, FAILURE_LIMIT, "the module needs more than %d instructions", MAX_INSTRUCTIONS);
    module->inst_origins[module->inst_count >> INST_PAGE_SHIFT] =
        new_page_origin(module, module->inst_count, INST_PAGE_SHIFT, sizeof(Inst));
}

BlockId allocate_block(Module *module) {
    if (module->block_count == MAX_BLOCKS)
        fail(module->context, FAILURE_LIMIT, "the module needs more than %d blocks", MAX_BLOCKS);
    if (module->block_count % (1u << BLOCK_PAGE_SHIFT) == 0)
        module->block_origins[module->block_count >> BLOCK_PAGE_SHIFT] =
            new_page_origin(module, module->block_count, BLOCK_PAGE_SHIFT, sizeof(Block));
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
