/* Checks the debug info that passes follow: markers, records, and the chains of scopes. */
#include "ir/debug/debug_info.h"
#include "ir/verify/verifier.h"

/* Each instruction of the Shader set has a twin in the OpenCL one. Stripping may have removed either. */
static void expect_opcode(const Verifier *verifier, InstId id, Opcode due, Opcode twin) {
    Opcode opcode = opcode_of(verifier->module, id);
    if (opcode != due && opcode != twin && !(verifier->is_edited && opcode == OpNop))
        REJECT(verifier, "%I is an %s, and should be %s", id, opcode_name(opcode), opcode_name(due));
}

static bool links_scopes(Opcode opcode) {
    return opcode == DebugInlinedAt || opcode == ClDebugInlinedAt || opcode == DebugLexicalBlock ||
           opcode == ClDebugLexicalBlock || opcode == DebugLexicalBlockDiscriminator ||
           opcode == ClDebugLexicalBlockDiscriminator;
}

/* Each link of a chain names earlier ones only, so no walk along it can go round in a circle. */
void verify_debug_global(Verifier *verifier, InstId id) {
    Module *module = verifier->module;
    Opcode opcode = opcode_of(module, id);
    if (verifier->is_edited || !links_scopes(opcode)) return;
    if (!verifier->checked_scopes) verifier->checked_scopes = new_map(module);
    FOR_EACH_OPERAND (link, module, inst_at(module, id))
        if (links_scopes(opcode_of(module, link)) && !map_get(verifier->checked_scopes, link))
            reject_as(verifier, FAILURE_UNSUPPORTED, "the scope %I is not defined before it", link);
    map_add(verifier->checked_scopes, id);
    uint32_t outer = opcode == DebugInlinedAt ? 2 : 1; /* the OpenCL set has a literal for the line */
    if ((opcode == DebugInlinedAt || opcode == ClDebugInlinedAt) && operand_count(module, id) > outer)
        expect_opcode(verifier, operand(module, id, outer), DebugInlinedAt, ClDebugInlinedAt);
}

static void verify_marker(Verifier *verifier, InstId id) {
    const Module *module = verifier->module;
    Opcode opcode = opcode_of(module, id);
    if (opcode == OpNop) return;
    verifier->inst = id;
    verify_global_operands(verifier, inst_at(module, id));
    InstId subject = operand(module, id, 0);
    if (opcode == OpLine)
        expect_opcode(verifier, subject, OpString, OpString);
    else if (opcode == DebugLine)
        expect_opcode(verifier, subject, DebugSource, DebugSource);
    else if (!has_trait(opcode_of(module, subject), TRAIT_DEBUG_INFO) && !is_removed(module, subject))
        REJECT(verifier, "%I is not a scope", subject);
    else if (operand_count(module, id) > 1)
        expect_opcode(verifier, operand(module, id, 1), DebugInlinedAt, ClDebugInlinedAt);
}

static void verify_location(Verifier *verifier, Location location) {
    if (location.line != verifier->checked_location.line) verify_marker(verifier, location.line);
    if (location.scope != verifier->checked_location.scope) verify_marker(verifier, location.scope);
    verifier->checked_location = location;
}

/* The locals of the functions before this one have been met too, but their reach has ended. */
static bool is_met_here(const Verifier *verifier, InstId id) {
    uint32_t reach = verifier->facts[id].reach;
    return reach == REACH_DECLARATION || reach > verifier->blocks_before + 1;
}

/* The value of a record is weak, so it need not be within reach: the writer drops the record if it is not. */
static void verify_record(Verifier *verifier, InstId id) {
    const Module *module = verifier->module;
    if (is_removed(module, id)) return;
    verifier->inst = id;
    expect_opcode(verifier, operand(module, id, RECORD_VARIABLE), DebugLocalVariable, ClDebugLocalVariable);
    expect_opcode(verifier, operand(module, id, RECORD_EXPRESSION), DebugExpression, ClDebugExpression);
    FOR_EACH_OPERAND (value, module, inst_at(module, id))
        if (!is_met_here(verifier, value) && !block_of(module, value) && !is_removed(module, value))
            reject_as(verifier, FAILURE_UNSUPPORTED, "%I is neither a value of this function nor a global",
                      value);
    verify_location(verifier, inst_at(module, id)->location);
}

void verify_debug_info(Verifier *verifier, const Inst *inst) {
    InstId holder = verifier->inst;
    if (inst->block)
        FOR_EACH_RECORD (record, verifier->module, holder) verify_record(verifier, record);
    verify_location(verifier, inst->location);
    verifier->inst = holder;
}
