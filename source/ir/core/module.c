#include "ir/core/module.h"

#include "ir/core/inst.h"

enum { LEAST_INSTS = 1 << 13, LEAST_BLOCKS = 1 << 9, CACHE_LINE = 64 };

/* Room that is not used is never touched, so it costs only address space. Small inputs all get the same, so
 * that one run finds the memory of the last in the cache. */
static uint32_t room_for(uint32_t count, uint32_t usual, uint32_t asked, uint32_t limit) {
    uint64_t room = count < 16 * usual ? 4 * count : count + count / 4 + UINT64_C(44) * usual;
    if (room < usual) room = usual;
    if (room < asked) room = asked;
    return room < limit ? (uint32_t)room : limit;
}

/* No instruction lies across two cache lines. */
static void *allocate_aligned(Arena *arena, size_t size) {
    char *start = arena_allocate(arena, size + CACHE_LINE);
    return start + (0 - (uintptr_t)start) % CACHE_LINE;
}

Module *new_module(Context *context, Settings settings, Room input) {
    Module *module = NEW_ZEROED(&context->arena, Module, 1);
    module->context = context;
    module->arena = &context->arena;
    module->scratch = &context->scratch;
    module->settings = settings;
    module->room = (Room){room_for(input.insts, LEAST_INSTS, context->least_room.insts, MAX_INSTRUCTIONS),
                          room_for(input.blocks, LEAST_BLOCKS, context->least_room.blocks, MAX_BLOCKS)};
    size_t inst_bytes = module->room.insts * sizeof(Inst);
    char *bytes = allocate_aligned(module->arena, inst_bytes + module->room.blocks * sizeof(Block));
    module->insts = (Inst *)bytes;
    module->blocks = (Block *)(bytes + inst_bytes);
    module->interned = hash_table(module->arena, 64);
    RESERVE(module->arena, module->types, 32u);
    RESERVE(module->arena, module->sections[SECTION_GLOBALS], 128u);
    PUSH(module->arena, module->types, (Type){0});
    /* NO_INST reads as an instruction without operands, and C allows no arithmetic on a null pointer. */
    inst_at(module, allocate_inst(module))->operands = NEW_ARRAY(module->arena, InstId, 1);
    allocate_block(module);
    return module;
}

_Noreturn static void ask_for_room(Context *context, uint32_t *least, uint32_t room, uint32_t limit,
                                   const char *what) {
    if (room == limit) fail(context, FAILURE_LIMIT, "the module needs more than %u %s", limit, what);
    *least = room < limit / 8 ? 4 * room : 2 * room;
    fail(context, FAILURE_CRAMPED, "the module has no room for more %s", what);
}

void run_out_of_insts(Module *module) {
    Context *context = module->context;
    ask_for_room(context, &context->least_room.insts, module->room.insts, MAX_INSTRUCTIONS, "instructions");
}

BlockId allocate_block(Module *module) {
    Context *context = module->context;
    if (UNLIKELY(module->block_count == module->room.blocks))
        ask_for_room(context, &context->least_room.blocks, module->room.blocks, MAX_BLOCKS, "blocks");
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
