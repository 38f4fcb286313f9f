#include "ir/core/module.h"

#include "ir/core/inst.h"

enum { LEAST_INSTS = 1 << 13, LEAST_BLOCKS = 1 << 9, CACHE_LINE = 64 };

/* Capacity that is not used is never touched, so it costs only address space. Small inputs all get the same,
 * so that one run finds the memory of the last in the cache. */
static uint32_t capacity_for(uint32_t count, uint32_t usual, uint32_t asked, uint32_t limit) {
    uint64_t capacity = count < 16 * usual ? 4 * count : count + count / 4 + UINT64_C(44) * usual;
    if (capacity < usual) capacity = usual;
    if (capacity < asked) capacity = asked;
    return capacity < limit ? (uint32_t)capacity : limit;
}

/* No instruction lies across two cache lines. */
static void *allocate_aligned(Arena *arena, size_t size) {
    char *start = arena_allocate(arena, size + CACHE_LINE);
    return start + (0 - (uintptr_t)start) % CACHE_LINE;
}

Module *new_module(Context *context, Settings settings, Capacity input) {
    Module *module = NEW_ZEROED(&context->arena, Module, 1);
    module->context = context;
    module->arena = &context->arena;
    module->scratch = &context->scratch;
    module->settings = settings;
    module->capacity =
        (Capacity){capacity_for(input.insts, LEAST_INSTS, context->least_capacity.insts, MAX_INSTRUCTIONS),
                   capacity_for(input.blocks, LEAST_BLOCKS, context->least_capacity.blocks, MAX_BLOCKS)};
    size_t inst_bytes = module->capacity.insts * sizeof(Inst);
    char *bytes = allocate_aligned(module->arena, inst_bytes + module->capacity.blocks * sizeof(Block));
    module->insts = (Inst *)bytes;
    module->blocks = (Block *)(bytes + inst_bytes);
    module->input_inst_count = input.insts;
    module->interned = hash_table(module->arena, 64);
    module->cached.declaration_facts = new_lasting_map(module);
    module->cached.entry_facts = NEW_ZEROED(module->arena, EntryFacts, 1);
    RESERVE(module->arena, module->types, 32u);
    RESERVE(module->arena, module->sections[SECTION_GLOBALS], 128u);
    PUSH(module->arena, module->types, (Type){0});
    /* NO_INST reads as an instruction without operands, and C allows no arithmetic on a null pointer. */
    inst_at(module, allocate_inst(module))->operands = NEW_ARRAY(module->arena, InstId, 1);
    allocate_block(module);
    return module;
}

_Noreturn static void restart_with_more(Context *context, uint32_t *least, uint32_t capacity, uint32_t limit,
                                        const char *what) {
    if (capacity == limit) fail(context, FAILURE_LIMIT, "the module needs more than %u %s", limit, what);
    *least = capacity < limit / 8 ? 4 * capacity : 2 * capacity;
    fail(context, FAILURE_RESTART, "the module has no capacity for more %s", what);
}

void run_out_of_insts(Module *module) {
    Context *context = module->context;
    restart_with_more(context, &context->least_capacity.insts, module->capacity.insts, MAX_INSTRUCTIONS,
                      "instructions");
}

BlockId allocate_block(Module *module) {
    Context *context = module->context;
    if (UNLIKELY(module->block_count == module->capacity.blocks))
        restart_with_more(context, &context->least_capacity.blocks, module->capacity.blocks, MAX_BLOCKS,
                          "blocks");
    BlockId id = (BlockId)module->block_count++;
    Block *block = block_at(module, id);
    *block =
        (Block){.predecessors = {block->first_edges[0], 0, 2}, .successors = {block->first_edges[1], 0, 2}};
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
