/* Does as one vector operation what was done to the lanes of the same vectors one by one. This is
 * superword-level parallelism (SLP) vectorization.
 *
 *     x = a.x * s + b.x; y = a.y * s + b.y; z = a.z * s + b.z;    ->    v = a * s + b;
 *
 * A pack is up to four instructions of one block with the same opcode, whose operands have the same sources:
 * a vector, an earlier pack, one scalar, or constants. Packs that feed each other are made together, if the
 * code gets shorter. Every lane is computed just as it was, and no lane is added.
 *
 * Preserves the CFG.
 */
#include "analysis/motion/motion.h"
#include "ir/core/shape_rules.h"
#include "ir/debug/debug_hooks.h"
#include "pass/values/split_phis.h"
#include "reduce/shapes.h"
#include "support/disjoint_sets.h"

enum { PACK_LANES = 4, PACK_OPERANDS = 3, NO_FACTOR = PACK_OPERANDS };

typedef struct Member {
    InstId inst;
    InstId operands[PACK_OPERANDS]; /* in the order of the pack's sources */
    uint8_t lanes[PACK_OPERANDS];   /* of the operands in their sources, once those are sorted */
} Member;

typedef struct Pack {
    InstId sources[PACK_OPERANDS]; /* a pack goes by its first instruction, and constants by their type's */
    InstId first, vector;          /* it has a vector once it is made */
    uint32_t count, operand_count;
    uint8_t broadcasts, wholes; /* a bit for each operand that is one scalar, or all of its source in order */
    Member members[PACK_LANES];
} Pack;

typedef struct Packer {
    Module *module;
    VECTOR(Pack) packs;
    HashTable open;     /* positions in `packs`, plus one */
    IdMap *pack_of;     /* likewise, for each member */
    IdMap *vector_uses; /* how many uses of a scalar would be served by a vector */
    InstVector constructs;
    bool has_pair;
} Packer;

/* Finding packs */

static Pack *pack_of(const Packer *packer, InstId id) {
    uint32_t position = map_get(packer->pack_of, id);
    return position ? &packer->packs.items[position - 1] : NULL;
}

static bool is_lane_of_vector(const Module *module, InstId id) {
    return opcode_of(module, id) == OpCompositeExtract &&
           is_plain_vector(type_of(module, extract_composite(module, id)));
}

/* Sets `*is_lane` for a value that is a part of its source. */
static InstId source_of(const Packer *packer, InstId value, bool *is_lane) {
    const Module *module = packer->module;
    const Pack *pack = pack_of(packer, value);
    if (!pack && !is_lane_of_vector(module, value))
        return is_constant(module, value) ? type_of(module, value)->declaration : value;
    *is_lane = true;
    return pack ? pack->first : extract_composite(module, value);
}

/* Narrow types are left alone, because drivers do pack those, and a poor order costs them moves. */
static bool can_be_packed(const Module *module, InstId id) {
    const Inst *inst = inst_at(module, id);
    const Type *type = type_at(module, inst->type);
    if (type->lanes != 1 || type->width < 32 || inst->operand_count > PACK_OPERANDS ||
        inst->opcode == OpSelect)
        return false;
    if (has_pinned_decorations(module, id) || opcode_effects((Opcode)inst->opcode) & EFFECTS_OPAQUE)
        return false;
    FOR_EACH_OPERAND (value, module, inst)
        if (type_of(module, value)->width < 32 || stays_scalar((Opcode)inst->opcode, value_position))
            return false;
    return true;
}

static void swap_first_two(InstId *ids) {
    InstId first = ids[0];
    ids[0] = ids[1];
    ids[1] = first;
}

/* Swaps the operands of the member, and their sources, where that makes it fit. */
static bool fits(const Module *module, const Pack *pack, Member *member, InstId *sources) {
    const Inst *a = inst_at(module, pack->first), *b = inst_at(module, member->inst);
    if (a->opcode != b->opcode || a->type != b->type || a->block != b->block || a->flags != b->flags)
        return false;
    if (is_commutative((Opcode)a->opcode) && pack->sources[0] != sources[0]) {
        swap_first_two(sources);
        swap_first_two(member->operands);
    }
    for (uint32_t i = 0; i < PACK_OPERANDS; i++)
        if (pack->sources[i] != sources[i]) return false;
    return true;
}

/* Returns its position, plus one. */
static uint32_t open_pack(Packer *packer, InstId first, const InstId *sources) {
    RESERVE(packer->module->scratch, packer->packs, 1u);
    Pack *pack = &packer->packs.items[packer->packs.count++];
    for (uint32_t i = 0; i < PACK_OPERANDS; i++) pack->sources[i] = sources[i];
    pack->first = first;
    pack->vector = NO_INST;
    pack->operand_count = operand_count(packer->module, first);
    pack->count = pack->broadcasts = pack->wholes = 0;
    return packer->packs.count;
}

static void offer(Packer *packer, InstId id) {
    Module *module = packer->module;
    const Inst *inst = inst_at(module, id);
    Member member = {.inst = id};
    InstId sources[PACK_OPERANDS] = {NO_INST};
    uint32_t hash = hash_mix(inst->opcode, inst->block);
    bool has_lane = false;
    FOR_EACH_OPERAND (value, module, inst) {
        member.operands[value_position] = value;
        InstId source = sources[value_position] = source_of(packer, value, &has_lane);
        /* A sum, so that commuted operands meet. One round of mixing is linear, and equal sums would collide.
         */
        hash += hash_mix(hash_mix(0, source), source);
    }
    if (!has_lane) return;

    HashSlot *slot = hash_first(&packer->open, hash);
    while (slot->value && !fits(module, &packer->packs.items[slot->value - 1], &member, sources))
        slot = hash_next(&packer->open, slot, hash);
    uint32_t position = slot->value;
    if (!position) {
        if (!can_be_packed(module, id)) return;
        hash_fill(&packer->open, slot, hash, position = open_pack(packer, id, sources));
    } else if (packer->packs.items[position - 1].count == PACK_LANES) {
        slot->value = position = open_pack(packer, id, sources);
    } else {
        packer->has_pair = true;
    }
    Pack *pack = &packer->packs.items[position - 1];
    pack->members[pack->count++] = member;
    map_set(packer->pack_of, id, position);
}

/* Does it pay? */

static uint32_t lane_of(const Packer *packer, InstId value) {
    const Pack *pack = pack_of(packer, value);
    if (!pack) return is_lane_of_vector(packer->module, value) ? literal(packer->module, value, 0) : 0;
    uint32_t lane = 0;
    while (pack->members[lane].inst != value) lane++;
    return lane;
}

/* Into the order of their operands' lanes, so that these need no shuffle. Mostly they are in it. */
static void sort_members(const Packer *packer, Pack *pack) {
    uint32_t ranks[PACK_LANES];
    for (uint32_t i = 0; i < pack->count; i++) {
        uint32_t rank = 0, place = i;
        for (uint32_t position = 0; position < pack->operand_count; position++) {
            uint32_t lane = lane_of(packer, pack->members[i].operands[position]);
            pack->members[i].lanes[position] = (uint8_t)lane;
            rank = rank * MAX_LANES + lane;
        }
        for (; place && ranks[place - 1] > rank; place--) {
            Member member = pack->members[place];
            pack->members[place] = pack->members[place - 1];
            pack->members[place - 1] = member;
            ranks[place] = ranks[place - 1];
        }
        ranks[place] = rank;
    }
}

static void classify_operands(const Packer *packer, Pack *pack) {
    for (uint32_t position = 0; position < pack->operand_count; position++) {
        InstId sample = pack->members[0].operands[position];
        const Pack *source = pack_of(packer, sample);
        bool is_same = true,
             is_whole = pack->count ==
                        (source ? source->count : type_of(packer->module, pack->sources[position])->lanes);
        for (uint32_t i = 0; i < pack->count; i++) {
            is_same &= pack->members[i].operands[position] == sample;
            is_whole &= pack->members[i].lanes[position] == i;
        }
        pack->broadcasts |= (uint8_t)(is_same << position);
        pack->wholes |= (uint8_t)(is_whole << position);
    }
}

static bool is_broadcast(const Pack *pack, uint32_t position) { return pack->broadcasts >> position & 1; }
static bool is_whole_source(const Pack *pack, uint32_t position) { return pack->wholes >> position & 1; }

/* The position of the operand that all lanes are multiplied by, if that is what the pack does. */
static uint32_t scalar_factor(const Module *module, const Pack *pack) {
    if (opcode_of(module, pack->first) != OpFMul) return NO_FACTOR;
    return is_broadcast(pack, RIGHT_OPERAND)  ? RIGHT_OPERAND
           : is_broadcast(pack, LEFT_OPERAND) ? LEFT_OPERAND
                                              : NO_FACTOR;
}

/* Returns 1 if that was the scalar's last use as a scalar. */
static int32_t serve_by_vector(Packer *packer, InstId scalar) {
    uint32_t served = map_get(packer->vector_uses, scalar) + 1;
    map_set(packer->vector_uses, scalar, served);
    return served == use_count(packer->module, scalar);
}

/* A pack adds one instruction, and its members become extracts; those go that no scalar code needs. */
static void weigh_pack(Packer *packer, DisjointSets *webs, uint32_t index) {
    const Module *module = packer->module;
    const Pack *pack = &packer->packs.items[index];
    int32_t gain = -1;
    for (uint32_t position = 0; position < pack->operand_count; position++) {
        InstId sample = pack->members[0].operands[position];
        if (is_constant(module, sample)) continue;
        if (pack_of(packer, sample) && pack_of(packer, sample)->count > 1 && !is_broadcast(pack, position))
            join_sets(webs, index, map_get(packer->pack_of, sample) - 1);
        if (is_broadcast(pack, position)) {
            gain -= position != scalar_factor(module, pack);
            continue;
        }
        gain -= !is_whole_source(pack, position);
        for (uint32_t i = 0; i < pack->count; i++)
            gain += serve_by_vector(packer, pack->members[i].operands[position]);
    }
    add_weight(webs, index, gain);
}

/* Neighbours from one pack are taken from its vector, whole or through a shuffle. */
static void weigh_construct(Packer *packer, DisjointSets *webs, InstId id) {
    const Module *module = packer->module;
    uint32_t count = constituent_count(module, id);
    for (uint32_t first = 0, end; first < count; first = end) {
        const Pack *pack = pack_of(packer, constituent(module, id, first));
        for (end = first + 1; end < count && pack_of(packer, constituent(module, id, end)) == pack;) end++;
        if (!pack || pack->count == 1 || end - first == 1) continue;
        bool is_whole = end - first == pack->count;
        int32_t gain = end - first == count ? 0 : -1;
        for (uint32_t i = first; i < end; i++) {
            is_whole &= lane_of(packer, constituent(module, id, i)) == i - first;
            gain += serve_by_vector(packer, constituent(module, id, i));
        }
        add_weight(webs, (uint32_t)(pack - packer->packs.items), gain + is_whole);
    }
}

/* Doing it */

/* The vector that a source has become holds the operands, even those that the first member comes before. */
static InstId build_operand(const Packer *packer, Builder *builder, const Pack *pack, uint32_t position) {
    Module *module = packer->module;
    InstId parts[PACK_LANES] = {NO_INST};
    uint32_t picks[PACK_LANES] = {0};
    for (uint32_t i = 0; i < pack->count; i++) {
        parts[i] = pack->members[i].operands[position];
        picks[i] = pack->members[i].lanes[position];
    }
    if (is_constant(module, parts[0]))
        return make_composite(module, vector_type(module, type_id_of(module, parts[0]), pack->count), parts,
                              pack->count);
    if (is_broadcast(pack, position)) return build_broadcast(builder, parts[0], pack->count);
    const Pack *source = pack_of(packer, parts[0]);
    InstId vector = source ? source->vector : pack->sources[position];
    return is_whole_source(pack, position) ? vector
                                           : build_shuffle(builder, vector, vector, picks, pack->count);
}

static void make_pack(const Packer *packer, Pack *pack) {
    Module *module = packer->module;
    const Inst *first = inst_at(module, pack->first);
    Builder builder = builder_before(module, pack->first);
    InstId operands[PACK_OPERANDS] = {NO_INST};
    Opcode opcode = (Opcode)first->opcode;
    uint32_t factor = scalar_factor(module, pack);
    if (factor == NO_FACTOR) {
        for (uint32_t i = 0; i < pack->operand_count; i++)
            operands[i] = build_operand(packer, &builder, pack, i);
    } else {
        opcode = OpVectorTimesScalar;
        operands[LEFT_OPERAND] = build_operand(packer, &builder, pack, !factor);
        operands[RIGHT_OPERAND] = pack->members[0].operands[factor];
    }
    build_as(&builder, pack->first, AS_SAME_OPERATION);
    InstForm form = {
        opcode, vector_type(module, first->type, pack->count), operands, pack->operand_count, NULL, 0};
    pack->vector = build(&builder, &form);
}

/* Users go first, so only the members that scalar code still needs become extracts. The extracts that fed
 * them go at once, so that later passes do not spend their time on them. */
static void retire_members(Module *module, const Pack *pack) {
    for (uint32_t lane = 0; lane < pack->count; lane++) {
        InstId id = pack->members[lane].inst;
        if (!use_count(module, id)) {
            remove_inst(module, id);
        } else {
            rewrite_inst(module, id,
                         &(InstForm){OpCompositeExtract, type_id_of(module, id), &pack->vector, 1, &lane, 1});
            inst_at(module, id)->flags = inherited_decorations(module, id, AS_STORAGE);
        }
        for (uint32_t position = 0; position < pack->operand_count; position++) {
            InstId part = pack->members[lane].operands[position];
            if (opcode_of(module, part) == OpCompositeExtract && !use_count(module, part))
                remove_inst(module, part);
        }
    }
}

bool pack_lanes(Function *function) {
    if (reads_clock(function)) return false;
    Module *module = function->module;
    uint32_t size = count_insts(function);
    Packer packer = {module, .open = hash_table(module->scratch, size / 2), .pack_of = new_map(module),
                     .vector_uses = new_map(module)};
    FOR_EACH_BLOCK (block, function) {
        SCAN_INSTS (id, module, block) {
            const Inst *inst = inst_at(module, id);
            if (type_of(module, id)->lanes == 1 && is_component_wise((Opcode)inst->opcode) &&
                inst->operand_count <= PACK_OPERANDS)
                offer(&packer, id);
            else if (packer.has_pair && inst->opcode == OpCompositeConstruct && type_of(module, id)->lanes)
                PUSH(module->scratch, packer.constructs, id);
        }
    }
    if (!packer.has_pair) return false;

    DisjointSets webs = disjoint_sets(module->scratch, packer.packs.count);
    for (uint32_t i = 0; i < packer.packs.count; i++) {
        if (packer.packs.items[i].count == 1) continue;
        sort_members(&packer, &packer.packs.items[i]);
        classify_operands(&packer, &packer.packs.items[i]);
        weigh_pack(&packer, &webs, i);
    }
    FOR_EACH (InstId, construct, packer.constructs) weigh_construct(&packer, &webs, construct);
    bool changed = false;
    for (uint32_t i = 0; i < packer.packs.count; i++) {
        if (weight_of_set(&webs, i) <= 0) continue;
        make_pack(&packer, &packer.packs.items[i]);
        changed = true;
    }
    for (uint32_t i = packer.packs.count; i--;)
        if (packer.packs.items[i].vector) retire_members(module, &packer.packs.items[i]);
    if (changed && module->has_debug_records) salvage_debug_values(function, NULL);
    return changed;
}
