/* Numbers each id by a hash of what it is, so that similar modules share more bytes and compress better
 * together.
 *
 *     %6 = OpTypeFloat 32 in one module, %11 in another    ->    the same id in both
 *
 * A hash looks no further than the opcodes of local operands, so an edit renumbers little besides itself.
 *
 * Only chooses the numbers that the writer uses. Changes no code.
 */
#include "analysis/module/users.h"
#include "pass/pass.h"

/* Ids are spread over a range that only doubles, so that modules of about one size share it. */
enum { SMALLEST_RANGE = 1 << 14 };

typedef struct Numbering {
    Module *module;
    uint32_t range;
    IdMap *hashes;   /* of the globals */
    IdMap *attempts; /* how often each number has been asked for first */
    IdMap *taken;
} Numbering;

static void choose_number(Numbering *numbering, uint32_t index, bool is_block, uint32_t hash) {
    /* Counting the attempts spares the thousandth equal instruction a walk past all the others. */
    uint32_t home = hash % numbering->range, attempt = map_get(numbering->attempts, home), number;
    do number = 1 + hash_mix(hash, attempt++) % numbering->range;
    while (!map_add(numbering->taken, number));
    map_set(numbering->attempts, home, attempt);
    Module *module = numbering->module;
    PUSH(module->arena, module->chosen_ids, ((ChosenId){index, number, is_block}));
}

static uint32_t hash_inst(const Numbering *numbering, InstId id) {
    const Module *module = numbering->module;
    const Inst *inst = inst_at(module, id);
    uint32_t hash = hash_mix(OPCODE_INFO[inst->opcode].set, OPCODE_INFO[inst->opcode].number);
    const char *name = name_of(module, id);
    if (name && *name) {
        while (*name) hash = hash_mix(hash, (uint8_t)*name++);
        return hash;
    }
    hash = hash_mix(hash, map_get(numbering->hashes, type_at(module, inst->type)->declaration));
    FOR_EACH_OPERAND (value, module, inst)
        hash =
            hash_mix(hash, map_get(numbering->hashes, value) + OPCODE_INFO[opcode_of(module, value)].number);
    for (uint32_t i = 0; i < inst->literal_count; i++) hash = hash_mix(hash, literals_of(inst)[i]);
    return hash;
}

static void number_inst(Numbering *numbering, InstId id) {
    const Module *module = numbering->module;
    if (!has_trait(opcode_of(module, id), TRAIT_HAS_RESULT)) return;
    uint32_t hash = hash_inst(numbering, id);
    if (!block_of(module, id)) map_set(numbering->hashes, id, hash);
    choose_number(numbering, id, false, hash);
}

bool canonicalize_ids(Module *module) {
    InstVector all = all_instructions(module);
    Numbering numbering = {module, SMALLEST_RANGE, new_map(module), new_map(module), new_map(module)};
    /* A block has a terminator, which has no id: so this also counts the labels. */
    while (numbering.range / 2 < all.count + SET_COUNT) numbering.range *= 2;
    uint32_t limit = module->settings.max_id_bound ? module->settings.max_id_bound : DEFAULT_MAX_ID_BOUND;
    if (numbering.range > limit / 2) return false;

    module->chosen_ids.count = 0;
    for (uint32_t set = 0; set < SET_COUNT; set++)
        if (module->imports[set]) number_inst(&numbering, module->imports[set]);
    FOR_EACH (InstId, id, all) {
        BlockId block = block_of(module, id);
        if (block && id == block_at(module, block)->first)
            choose_number(&numbering, block, true, hash_mix(hash_inst(&numbering, id), UINT32_MAX));
        number_inst(&numbering, id);
    }
    return true;
}

/* The writer numbers densely whatever has no chosen id. */
bool compact_ids(Module *module) {
    module->chosen_ids.count = 0;
    return true;
}
