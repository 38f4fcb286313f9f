#include "ir/debug/debug_info.h"

#include "ir/core/constants.h"

/* Joins two rings into one that starts with the first. */
static InstId join_rings(Module *module, InstId first, InstId second) {
    if (!first || !second) return first ? first : second;
    InstId start = inst_at(module, first)->next;
    inst_at(module, first)->next = inst_at(module, second)->next;
    inst_at(module, second)->next = start;
    return second;
}

void attach_record(Module *module, InstId holder, InstId record) {
    inst_at(module, record)->next = record;
    inst_at(module, holder)->records = join_rings(module, inst_at(module, holder)->records, record);
    module->has_debug_records = true;
}

InstId record_of_part(Module *module, InstId record, InstId value, const uint32_t *indexes, uint32_t count) {
    InstForm whole = form_of(module, record), form = whole;
    form.operands = NULL;
    form.operand_count += count;
    InstId part = new_inst(module, &form);
    for (uint32_t i = 0; i < form.operand_count; i++)
        set_operand(module, part, i,
                    i < whole.operand_count ? whole.operands[i]
                                            : make_uint(module, indexes[i - whole.operand_count]));
    set_operand(module, part, RECORD_VALUE, value);
    inst_at(module, part)->location = inst_at(module, record)->location;
    return part;
}

bool describe_same_part(const Module *module, InstId a, InstId b) {
    if (opcode_of(module, a) != opcode_of(module, b) || operand_count(module, a) != operand_count(module, b))
        return false;
    FOR_EACH_OPERAND (value, module, inst_at(module, a))
        if (value_position != RECORD_VALUE && value != operand(module, b, value_position)) return false;
    return true;
}

void hand_over_records(Module *module, InstId from, InstId to) {
    inst_at(module, to)->records =
        join_rings(module, inst_at(module, from)->records, inst_at(module, to)->records);
    inst_at(module, from)->records = NO_INST;
}
