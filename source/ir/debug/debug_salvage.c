/* Mends the debug records of a function whose dead code is about to go.
 *
 *     s = construct(a, b); DebugValue %s s    ->    DebugValue %s a [0]; DebugValue %s b [1]
 *     x = a * b;           DebugValue %x x    ->    DebugValue %x undef
 *
 * Without the second, a debugger would show the old value.
 *
 * It also drops a record that a later one before the same instruction overrides. So there are never more
 * records than instructions times source variables, however many calls and iterations have been folded away.
 */
#include "ir/debug/debug_hooks.h"

#include "ir/debug/debug_info.h"
#include "ir/ir.h"

/* How many records one may become. */
enum { MAX_PIECES = 32 };

typedef struct Salvage {
    Module *module;
    const IdMap *live;
    InstId holder;
    IdMap *passed;              /* the instructions before it */
    InstVector pending, mended; /* stacks: the records are taken from last to first */
} Salvage;

static bool is_live(const Salvage *salvage, InstId id) {
    return !salvage->live || map_get(salvage->live, id);
}

static bool is_available(const Salvage *salvage, InstId value) {
    const Module *module = salvage->module;
    if (is_removed(module, value)) return false;
    if (!block_of(module, value)) return true;
    return is_live(salvage, value) && map_get(salvage->passed, value) &&
           is_available_in(module, value, block_of(module, salvage->holder));
}

static void add_piece(Salvage *salvage, InstId record, InstId value, const uint32_t *indexes,
                      uint32_t count) {
    InstId piece = record_of_part(salvage->module, record, value, indexes, count);
    PUSH(salvage->module->scratch, salvage->pending, piece);
}

/* Says the same in terms of the operands of the record's value, if the budget allows. */
static bool break_up(Salvage *salvage, InstId record, uint32_t *budget) {
    Module *module = salvage->module;
    InstId value = operand(module, record, RECORD_VALUE);
    const Inst *inst = inst_at(module, value);
    if (inst->operand_count > *budget || operand_count(module, operand(module, record, RECORD_EXPRESSION)))
        return false;
    if (inst->opcode == OpCompositeConstruct && inst->operand_count == type_of(module, value)->length) {
        FOR_EACH_OPERAND (part, module, inst) add_piece(salvage, record, part, &part_position, 1);
    } else if (inst->opcode == OpCompositeInsert) {
        add_piece(salvage, record, insert_composite(module, value), NULL, 0);
        add_piece(salvage, record, insert_object(module, value), literals_of(inst), inst->literal_count);
    } else if (inst->opcode == OpCopyObject || inst->opcode == OpCopyLogical) {
        add_piece(salvage, record, sole_operand(module, value), NULL, 0);
    } else {
        return false;
    }
    *budget -= inst->operand_count;
    return true;
}

/* Whether the record is still of use. */
static bool mend(Salvage *salvage, InstId record, uint32_t *budget) {
    Module *module = salvage->module;
    InstId value = operand(module, record, RECORD_VALUE);
    if (is_debug_declare(opcode_of(module, record))) {
        if (type_of(module, value)->kind == TYPE_POINTER || opcode_of(module, value) == OpFunctionParameter)
            return !is_removed(module, value);
        /* A parameter that was passed by value has been inlined. */
        turn_into_value(module, record);
    }
    if (is_available(salvage, value)) return true;
    if (break_up(salvage, record, budget) || !can_be_constant(type_of(module, value))) return false;
    set_operand(module, record, RECORD_VALUE, make_undef(module, type_id_of(module, value)));
    return true;
}

/* Files the record, unless the table holds one that comes later and says all that it does. */
static bool is_overridden(const Module *module, HashTable *later, InstId record) {
    uint32_t hash = 0;
    FOR_EACH_OPERAND (value, module, inst_at(module, record))
        if (value_position != RECORD_VALUE) hash = hash_mix(hash, value);
    HashSlot *slot = hash_first(later, hash);
    while (slot->value && !describe_same_part(module, record, slot->value))
        slot = hash_next(later, slot, hash);
    if (slot->value) return true;
    hash_fill(later, slot, hash, record);
    return false;
}

static void mend_records(Salvage *salvage) {
    Module *module = salvage->module;
    Scope scope = begin_scope(module->context);
    InstVector records = {0};
    FOR_EACH_RECORD (record, module, salvage->holder)
        if (!is_removed(module, record)) PUSH(module->scratch, records, record);
    salvage->pending = salvage->mended = (InstVector){0};
    HashTable later = hash_table(module->scratch, records.count);
    while (records.count) {
        PUSH(module->scratch, salvage->pending, POP(records));
        for (uint32_t budget = MAX_PIECES; salvage->pending.count;) {
            InstId record = POP(salvage->pending);
            if (mend(salvage, record, &budget) && !is_overridden(module, &later, record))
                PUSH(module->scratch, salvage->mended, record);
        }
    }
    inst_at(module, salvage->holder)->records = NO_INST;
    while (salvage->mended.count) attach_record(module, salvage->holder, POP(salvage->mended));
    end_scope(module->context, scope);
}

void salvage_debug_values(Function *function, const IdMap *live) {
    Module *module = function->module;
    Salvage salvage = {.module = module, .live = live, .passed = new_map(module)};
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INST (id, module, block) {
            const Inst *inst = inst_at(module, id);
            salvage.holder = id;
            if (inst->records && inst->next && (!is_live(&salvage, id) || inst->opcode == OpPhi))
                hand_over_records(module, id, inst->next);
            if (inst->records) mend_records(&salvage);
            map_add(salvage.passed, id);
        }
    }
}
