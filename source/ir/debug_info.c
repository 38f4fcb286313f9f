#include "ir/debug_info.h"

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

void hand_over_records(Module *module, InstId from, InstId to) {
    inst_at(module, to)->records =
        join_rings(module, inst_at(module, from)->records, inst_at(module, to)->records);
    inst_at(module, from)->records = NO_INST;
}
