/* Debug info inside functions. None of it stands in a block, so it keeps nothing alive and changes no
 * decision of any pass.
 *
 * Lines and scopes are the Location of each instruction. A DebugDeclare or DebugValue is a record: it hangs
 * before an instruction, and passes to the next one when that moves or goes.
 */
#ifndef HONE_IR_DEBUG_DEBUG_INFO_H
#define HONE_IR_DEBUG_DEBUG_INFO_H

#include "ir/core/inst.h"

/* The operands of DebugDeclare and DebugValue. */
enum { RECORD_VARIABLE, RECORD_VALUE, RECORD_EXPRESSION, FIRST_RECORD_INDEX };

static inline bool is_debug_declare(Opcode opcode) {
    return opcode == DebugDeclare || opcode == ClDebugDeclare;
}
static inline bool is_debug_value(Opcode opcode) { return opcode == DebugValue || opcode == ClDebugValue; }

static inline void turn_into_value(Module *module, InstId declaration) {
    Inst *record = inst_at(module, declaration);
    record->opcode = record->opcode == DebugDeclare ? DebugValue : ClDebugValue;
}

/* The operands of DebugScope. The second is optional. */
enum { SCOPE_LEXICAL, SCOPE_INLINED_AT };

/* Which call a location was inlined at: its DebugInlinedAt, or NO_INST. */
static inline InstId inlined_at(const Module *module, Location location) {
    return operand_count(module, location.scope) > SCOPE_INLINED_AT
               ? operand(module, location.scope, SCOPE_INLINED_AT)
               : NO_INST;
}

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
/* A new record like another, for the part of its variable that is `count` more indexes down. */
InstId record_of_part(Module *module, InstId record, InstId value, const uint32_t *indexes, uint32_t count);
/* Do both speak of the same part of the same source variable? They may be of different inlined calls. */
bool describe_same_part(const Module *module, InstId a, InstId b);
/* Moves the records of one instruction ahead of those of a later one. */
void hand_over_records(Module *module, InstId from, InstId to);

#endif
