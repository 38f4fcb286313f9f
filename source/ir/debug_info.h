/* Debug info inside functions. None of it stands in a block, so it keeps nothing alive and changes no
 * decision of any pass.
 *
 * Lines and scopes are the Location of each instruction. A DebugDeclare or DebugValue is a record: it hangs
 * before an instruction, and passes to the next one when that moves or goes.
 */
#ifndef HONE_IR_DEBUG_INFO_H
#define HONE_IR_DEBUG_INFO_H

#include "ir/inst.h"

/* The operands of DebugDeclare and DebugValue. */
enum { RECORD_VARIABLE, RECORD_VALUE, RECORD_EXPRESSION, FIRST_RECORD_INDEX };

static inline bool is_debug_declare(Opcode opcode) {
    return opcode == DebugDeclare || opcode == ClDebugDeclare;
}
static inline bool is_debug_value(Opcode opcode) { return opcode == DebugValue || opcode == ClDebugValue; }

/* Records form a ring, of which the instruction knows the last. */
static inline InstId next_record(const Module *module, InstId holder, InstId record) {
    InstId last = inst_at(module, holder)->records;
    return record == last ? NO_INST : inst_at(module, record ? record : last)->next;
}

#define FOR_EACH_RECORD(record, module, holder)                                                              \
    for (InstId record = next_record(module, holder, NO_INST); record;                                       \
         (record) = next_record(module, holder, record))

/* Hangs a new record directly before an instruction, after those that are there. */
void attach_record(Module *module, InstId holder, InstId record);
/* Moves the records of one instruction ahead of those of a later one. */
void hand_over_records(Module *module, InstId from, InstId to);

#endif
