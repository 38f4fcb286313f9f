#include "pass/loop/unroll_estimate.h"

#include "analysis/constant/evaluate.h"
#include "analysis/loop/iterations.h"
#include "analysis/loop/pressure.h"

enum { MAX_SWEEPS = 3 };
enum { FOLDS = 1, DOES_NOT_FOLD /* a phi that was thought to, or an array that stays */ };

static bool folds(const Module *module, const IdMap *marks, InstId value) {
    return is_constant(module, value) || map_get(marks, value) == FOLDS;
}

static bool has_folding_operands(const Module *module, const IdMap *marks, InstId id, uint32_t first) {
    FOR_EACH_OPERAND (value, module, inst_at(module, id))
        if (value_position >= first && !folds(module, marks, value)) return false;
    return true;
}

static bool is_computed_from_operands(Opcode opcode) {
    return can_evaluate(opcode) || opcode == OpCompositeConstruct || opcode == OpCompositeExtract ||
           opcode == OpCompositeInsert || opcode == OpVectorShuffle || opcode == OpVectorExtractDynamic;
}

/* Hopes that a phi which starts as a constant stays one. With no `counted` loop, that goes for every loop. */
static void mark_block(const Round *round, IdMap *marks, const Loop *counted, BlockId block) {
    const Module *module = round->module;
    const Loop *loop = loop_of(&round->nest, block);
    bool has_counters = loop && loop->header == block && (!counted || loop == counted);
    SCAN_INSTS (id, module, block) {
        Opcode opcode = opcode_of(module, id);
        if (opcode != OpPhi && !is_computed_from_operands(opcode)) continue;
        uint32_t mark = map_get(marks, id);
        if (mark == DOES_NOT_FOLD) continue;
        bool does_fold = opcode == OpPhi ? has_counters && folds(module, marks, start_value(module, loop, id))
                                         : has_folding_operands(module, marks, id, 0);
        if (does_fold != (mark == FOLDS)) map_set(marks, id, does_fold ? FOLDS : 0);
    }
}

static bool refute_counters(const Module *module, IdMap *marks, const Loop *loop) {
    bool refuted = false;
    FOR_EACH_PHI (phi, module, loop->header) {
        if (map_get(marks, phi) != FOLDS || folds(module, marks, next_value(module, loop, phi))) continue;
        map_set(marks, phi, DOES_NOT_FOLD);
        refuted = true;
    }
    return refuted;
}

static bool is_local(const Module *module, InstId pointer) {
    return type_of(module, pointer)->storage == StorageClassFunction;
}

static bool is_register_access(const Round *round, InstId id) {
    const Module *module = round->module;
    Opcode opcode = opcode_of(module, id);
    InstId pointer = is_access_chain(opcode)                 ? id
                     : opcode == OpLoad || opcode == OpStore ? load_pointer(module, id)
                                                             : NO_INST;
    return pointer && is_local(module, pointer) &&
           map_get(round->lasting_arrays, root_of(module, pointer)) != DOES_NOT_FOLD;
}

/* A driver makes long code of each operation on a cooperative matrix. */
static uint32_t expanded_size(const Module *module, InstId id) {
    bool is_heavy = type_of(module, id)->kind == TYPE_COOPERATIVE
                        ? opcode_of(module, id) != OpLoad && opcode_of(module, id) != OpPhi
                        : opcode_of(module, id) == OpCooperativeMatrixStoreKHR;
    return is_heavy ? COOPERATIVE_OPERATION_SIZE : 1;
}

/* A branch that folds takes its blocks' labels with it. One that stays has two, and perhaps a merge
 * instruction. */
static uint32_t remaining_size(const Round *round, const IdMap *marks, const Loop *loop, BlockId id,
                               bool frees_array) {
    const Module *module = round->module;
    const Block *block = block_at(module, id);
    if (loop_of(&round->nest, id) != loop) return block_size(module, id);
    uint32_t size = 0;
    for (InstId inst = id == loop->header ? first_after_phis(module, id) : block->first; inst != block->last;
         inst = inst_at(module, inst)->next)
        if (map_get(marks, inst) != FOLDS && !(frees_array && is_register_access(round, inst)))
            size += expanded_size(module, inst);
    if (block->successors.count < 2 || folds(module, marks, branch_condition(module, block->last)))
        return size;
    return size + 1 + 2 * block->successors.count;
}

/* Each sweep hopes for less than the last, so a size that is past the limit stays so. */
uint64_t estimate_unrolled_size(Round *round, const Loop *loop, bool frees_array, uint64_t limit) {
    IdMap *marks = round->maps[0];
    map_clear(marks);
    for (uint32_t sweeps = 1;; sweeps++) {
        uint64_t size = 0;
        FOR_EACH_LOOP_BLOCK (block, round->function, loop) {
            mark_block(round, marks, loop, block);
            uint64_t copies = last_iteration_at(round->module, loop, block) + 1;
            size += copies * remaining_size(round, marks, loop, block, frees_array);
            if (size > limit) return size;
        }
        if (sweeps == MAX_SWEEPS || !refute_counters(round->module, marks, loop)) return size;
    }
}

/* The local variable that an access chain indexes with a value of the loop, or NO_INST. */
static InstId indexed_variable(const Module *module, const Loop *loop, InstId id) {
    if (!is_access_chain(opcode_of(module, id)) || !is_local(module, id)) return NO_INST;
    for (uint32_t i = 0; i < chain_index_count(module, id); i++)
        if (is_defined_in(module, loop, chain_index(module, id, i)))
            return opcode_of(module, root_of(module, id)) == OpVariable ? root_of(module, id) : NO_INST;
    return NO_INST;
}

/* The hint buys a larger array. */
static uint32_t discount_for(const Module *module, const Loop *loop) {
    return control_mask(module, loop->header) & LoopControlUnrollMask ? HINTED_ARRAY_FACTOR : 1;
}

uint64_t size_limit_for_array(const Module *module, const Loop *loop) {
    return (uint64_t)threshold(module, UNROLL_SIZE_LIMIT_FOR_ARRAY) * discount_for(module, loop);
}

/* How many copies unrolling would make, or 0 if it is out of the question. */
static uint64_t copies_of(Round *round, Loop *loop) {
    if (loop->height > MAX_LOOP_HEIGHT ||
        control_mask(round->module, loop->header) & LoopControlDontUnrollMask)
        return 0;
    focus_on(round->evolution, loop, loop);
    const TripCount *trips = count_trips(round->evolution, loop);
    uint32_t limit = threshold(round->module, UNROLL_TRIP_LIMIT) * discount_for(round->module, loop);
    if (trips->bounds.most <= limit) return trips->bounds.most + !trips->past_bound;
    if (!trips->formulas.count && !round->is_busy[loop->index])
        count_by_evaluation(round->evolution, loop, limit + 1);
    return trips->bounds.most <= limit ? trips->bounds.most + 1 : 0;
}

/* Of the loops whose counters a value that folds is computed from, the one that comes first. */
static void note_outermost_loop(const Round *round, IdMap *outermost, InstId id) {
    const Module *module = round->module;
    uint32_t first =
        opcode_of(module, id) == OpPhi ? block_at(module, block_of(module, id))->order : UINT32_MAX;
    FOR_EACH_OPERAND (value, module, inst_at(module, id))
        if (map_get(outermost, value) && map_get(outermost, value) < first) first = map_get(outermost, value);
    map_set(outermost, id, first);
}

static uint32_t body_size(const Loop *loop) {
    return loop->size > LOOP_OVERHEAD ? loop->size - LOOP_OVERHEAD : 1;
}

/* The size of the copies that it takes to make an access chain's indexes constant. */
static uint64_t price_of(Round *round, Loop *loop, uint32_t outermost) {
    uint64_t copies = 1, size = 0, limit = size_limit_for_array(round->module, loop);
    uint32_t discount = discount_for(round->module, loop);
    for (; loop && loop->first >= outermost && copies <= limit; loop = loop->parent) {
        uint64_t own = copies_of(round, loop);
        /* A triangle is no larger than its square. */
        if (!own && loop->parent && loop->trips && loop->trips->formulas.count)
            own = copies_of(round, loop->parent);
        if (!own) return UINT32_MAX;
        if (!size) size = body_size(loop);
        copies *= own;
    }
    return copies * size / discount;
}

static void price_access(Round *round, IdMap *marks, const IdMap *outermost, IdMap *prices, IdMap *payers,
                         InstId chain) {
    const Module *module = round->module;
    InstId array = root_of(module, chain);
    Loop *loop = loop_of(&round->nest, block_of(module, chain));
    uint64_t price = map_get(prices, array);
    if (!has_folding_operands(module, marks, chain, FIRST_CHAIN_INDEX)) {
        price = UINT32_MAX;
    } else if (loop && indexed_variable(module, loop, chain) && map_get(payers, array) != loop->header) {
        price += price_of(round, loop, map_get(outermost, chain));
        map_set(payers, array, loop->header);
    }
    if (price > threshold(module, UNROLL_SIZE_LIMIT_FOR_ARRAY))
        map_set(marks, array, DOES_NOT_FOLD);
    else
        map_set(prices, array, (uint32_t)price);
}

/* Marks the arrays that are not worth unrolling for: some index would stay variable, all their loops together
 * would grow too much, or they are tables of constants, which a driver keeps out of scratch memory anyway. */
static IdMap *find_lasting_arrays(Round *round) {
    Module *module = round->module;
    IdMap *marks = new_map(module), *outermost = new_map(module), *prices = new_map(module),
          *payers = new_map(module);
    IdMap *computed = new_map(module);
    bool refuted = true;
    for (uint32_t sweeps = 0; refuted && sweeps < MAX_SWEEPS; sweeps++) {
        FOR_EACH_BLOCK (block, round->function)
            if (block_at(module, block)->loop) mark_block(round, marks, NULL, block);
        refuted = false;
        FOR_EACH (Loop *, loop, round->nest.loops) refuted |= refute_counters(module, marks, loop);
    }
    FOR_EACH_BLOCK (block, round->function) {
        SCAN_INSTS (id, module, block) {
            bool is_access = is_access_chain(opcode_of(module, id)) && is_local(module, id);
            if (is_access || map_get(marks, id) == FOLDS) note_outermost_loop(round, outermost, id);
            if (is_access) price_access(round, marks, outermost, prices, payers, id);
            if (opcode_of(module, id) == OpStore && !is_constant(module, store_value(module, id)))
                map_add(computed, root_of(module, store_pointer(module, id)));
        }
    }
    FOR_EACH (InstId, variable, round->function->variables)
        if (!map_get(computed, variable)) map_set(marks, variable, DOES_NOT_FOLD);
    return marks;
}

bool unrolling_frees_array(Round *round, const Loop *loop) {
    const Module *module = round->module;
    if (!round->function->variables.count ||
        loop->trips->bounds.most * body_size(loop) > size_limit_for_array(module, loop))
        return false;
    FOR_EACH_LOOP_BLOCK (block, round->function, loop) {
        SCAN_INSTS (id, module, block) {
            InstId variable = indexed_variable(module, loop, id);
            if (!variable ||
                registers_for(module, pointee_of(module, variable)) > threshold(module, SPILLING_REGISTERS))
                continue;
            if (!round->lasting_arrays) {
                round->lasting_arrays = find_lasting_arrays(round);
                focus_on(round->evolution, loop, loop);
            }
            if (map_get(round->lasting_arrays, variable) != DOES_NOT_FOLD &&
                !escapes(&round->aliases, variable))
                return true;
        }
    }
    return false;
}

static bool is_illegal_in_loop(const Module *module, const Loop *loop, InstId id) {
    Opcode opcode = opcode_of(module, id);
    InstId variable = indexed_variable(module, loop, id);
    if (variable) return type_at(module, pointee_of(module, variable))->holds & HOLDS_HANDLE;
    if (opcode == OpPhi || opcode == OpSelect || opcode == OpCompositeInsert ||
        opcode == OpCompositeConstruct)
        return type_of(module, id)->holds & HOLDS_HANDLE;
    bool gathers = opcode == OpImageGather || opcode == OpImageDrefGather || opcode == OpImageSparseGather ||
                   opcode == OpImageSparseDrefGather;
    return opcode_effects(opcode) & EFFECT_TEXTURE && !gathers && inst_at(module, id)->literal_count &&
           literal(module, id, 0) & ImageOperandsOffsetMask;
}

bool is_illegal_as_loop(const Round *round, const Loop *loop) {
    FOR_EACH_LOOP_BLOCK (block, round->function, loop)
        FOR_EACH_INST (id, round->module, block)
            if (is_illegal_in_loop(round->module, loop, id)) return true;
    return false;
}
