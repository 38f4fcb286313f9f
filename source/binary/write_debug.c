/* Writes lines, scopes and debug records back into the stream of instructions. */
#include "binary/writer.h"

#include "ir/debug/debug_info.h"

/* A marker or a record may be written many times, each time with an id of its own. */
static void write_afresh(Writer *writer, const Inst *inst) {
    encode_inst(writer, &writer->body, inst,
                has_trait((Opcode)inst->opcode, TRAIT_HAS_RESULT) ? writer->bound++ : 0);
}

static Opcode opposite_marker(Opcode opcode) {
    switch (opcode) {
    case OpLine: return OpNoLine;
    case DebugLine: return DebugNoLine;
    case DebugScope: return DebugNoScope;
    default: return ClDebugNoScope;
    }
}

static void change_marker(Writer *writer, InstId *in_force, InstId wanted) {
    const Module *module = writer->module;
    if (*in_force == wanted) return;
    const Inst *old = inst_at(module, *in_force);
    if (*in_force && old->opcode != opcode_of(module, wanted)) {
        Inst opposite = *old;
        opposite.opcode = (uint16_t)opposite_marker((Opcode)old->opcode);
        opposite.operand_count = 0;
        opposite.literal_count = 0;
        write_afresh(writer, &opposite);
        *in_force = NO_INST;
    }
    if (!wanted) return;
    InstForm form = form_of(module, wanted);
    if (!has_form(module, *in_force, &form)) write_afresh(writer, inst_at(module, wanted));
    *in_force = wanted;
}

/* A location may outlive its markers, and a marker what it is made of. */
static InstId unless_removed(const Module *module, InstId marker) {
    FOR_EACH_OPERAND (value, module, inst_at(module, marker))
        if (is_removed(module, value)) return NO_INST;
    return is_removed(module, marker) ? NO_INST : marker;
}

void write_location(Writer *writer, Location location) {
    change_marker(writer, &writer->location.scope, unless_removed(writer->module, location.scope));
    change_marker(writer, &writer->location.line, unless_removed(writer->module, location.line));
}

void change_core_line(Writer *writer, InstId line) {
    change_marker(writer, &writer->location.line, opcode_of(writer->module, line) == OpLine ? line : NO_INST);
}

static bool can_name_here(Writer *writer, InstId value, BlockId block) {
    const Module *module = writer->module;
    if (is_removed(module, value)) return false;
    return !block_of(module, value) || (writer->written[value] && is_available_in(module, value, block));
}

/* Inlining can put any argument in the place of a parameter, and splitting gives a declaration indexes. */
static bool has_valid_subject(const Module *module, InstId record) {
    InstId subject = operand(module, record, RECORD_VALUE);
    Opcode opcode = opcode_of(module, record), kind = opcode_of(module, subject);
    /* A global that a function names has to be in the interface of its entry points. */
    if (is_variable(kind) && variable_storage(module, subject) != StorageClassFunction) return false;
    if (opcode == ClDebugDeclare && operand_count(module, record) > FIRST_RECORD_INDEX) return false;
    return is_debug_value(opcode) || kind == OpVariable || kind == OpFunctionParameter;
}

void write_records(Writer *writer, InstId holder) {
    const Module *module = writer->module;
    FOR_EACH_RECORD (record, module, holder) {
        bool is_whole = !is_removed(module, record);
        FOR_EACH_OPERAND (value, module, inst_at(module, record))
            is_whole &= can_name_here(writer, value, block_of(module, holder));
        if (!is_whole || !has_valid_subject(module, record)) continue;
        write_location(writer, inst_at(module, record)->location);
        write_afresh(writer, inst_at(module, record));
    }
}

static void drop_dead_operands(Module *module, InstId id) {
    Opcode none = SET_INFO[OPCODE_INFO[opcode_of(module, id)].set].first;
    FOR_EACH_OPERAND (value, module, inst_at(module, id))
        if (is_removed(module, value))
            set_operand(module, id, value_position,
                        global_of_form(module, &(InstForm){.opcode = none, .type = type_id_of(module, id)}));
}

void drop_dead_debug_operands(Module *module) {
    bool has_debug_info = false;
    for (uint32_t set = SET_CORE + 1; set < SET_COUNT; set++)
        has_debug_info |= module->imports[set] && has_trait(SET_INFO[set].first, TRAIT_DEBUG_INFO);
    if (!has_debug_info) return;
    FOR_EACH (InstId, global, module->sections[SECTION_GLOBALS])
        if (has_trait(opcode_of(module, global), TRAIT_DEBUG_INFO)) drop_dead_operands(module, global);
}
