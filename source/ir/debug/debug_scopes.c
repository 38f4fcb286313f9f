/* Tells the scopes of inlined code which call they stand for.
 *
 *     DebugScope %f               ->    DebugScope %f %call
 *     DebugScope %g %call_in_f    ->    DebugScope %g (%call_in_f, itself inlined at %call)
 *
 * Each scope and each link of a chain is copied once for a call, however many instructions share it.
 */
#include "ir/debug/debug_hooks.h"

#include "ir/core/constants.h"
#include "ir/core/types.h"
#include "ir/debug/debug_info.h"

/* The operand of DebugLine, and the literal of OpLine, that is the line's number. */
enum { DEBUG_LINE_START = 1, LINE_NUMBER = 0 };

struct InlinedScopes {
    Module *module;
    Location call;
    InstId call_site; /* its DebugInlinedAt, once something needs it */
    IdMap *copies;    /* of DebugScopes and DebugInlinedAts */
    InstVector chain;
};

InlinedScopes *begin_inlined_scopes(Module *module, InstId call) {
    Location location = inst_at(module, call)->location;
    if (is_removed(module, location.scope)) return NULL;
    InlinedScopes *scopes = NEW_ARRAY(module->scratch, InlinedScopes, 1);
    *scopes = (InlinedScopes){.module = module, .call = location, .copies = new_map(module)};
    return scopes;
}

static uint32_t line_number(const Module *module, InstId line) {
    uint64_t number = 0;
    if (opcode_of(module, line) == OpLine) return literal(module, line, LINE_NUMBER);
    if (opcode_of(module, line) == DebugLine)
        scalar_constant(module, operand(module, line, DEBUG_LINE_START), &number);
    return (uint32_t)number;
}

/* The line is a constant in the shader set, and a literal in OpenCL's. */
static InstId call_site(InlinedScopes *scopes) {
    if (scopes->call_site) return scopes->call_site;
    Module *module = scopes->module;
    InstId scope = scopes->call.scope, outer = inlined_at(module, scopes->call);
    uint32_t line = line_number(module, scopes->call.line);
    InstId operands[] = {NO_INST, operand(module, scope, SCOPE_LEXICAL), outer};
    InstForm form = {ClDebugInlinedAt, type_id_of(module, scope), operands + 1, outer ? 2u : 1u, &line, 1};
    if (opcode_of(module, scope) == DebugScope) {
        operands[0] = make_uint(module, line);
        form = (InstForm){DebugInlinedAt, form.type, operands, form.operand_count + 1, NULL, 0};
    }
    return scopes->call_site = add_global(module, &form);
}

/* The position of the optional operand that says where a scope, or a call, was itself inlined. */
static uint32_t outer_position(const Module *module, InstId id) {
    return opcode_of(module, id) == DebugInlinedAt ? 2 : 1;
}

static InstId outer_call(const Module *module, InstId id) {
    uint32_t position = outer_position(module, id);
    InstId outer = operand_count(module, id) > position ? operand(module, id, position) : NO_INST;
    return opcode_of(module, outer) == DebugInlinedAt || opcode_of(module, outer) == ClDebugInlinedAt
               ? outer
               : NO_INST;
}

static InstId copy_within(Module *module, InstId id, InstId outer, bool is_marker) {
    InstForm form = form_of(module, id);
    InstId operands[3] = {NO_INST};
    uint32_t position = outer_position(module, id);
    memcpy(operands, form.operands, position * sizeof(InstId));
    operands[position] = outer;
    form.operands = operands;
    form.operand_count = position + 1;
    return is_marker ? new_inst(module, &form) : add_global(module, &form);
}

static InstId inlined_scope(InlinedScopes *scopes, InstId scope) {
    Module *module = scopes->module;
    InstId link = scope;
    /* A link stands for the call itself until it is copied, so a chain that goes round in a circle ends too.
     */
    for (; link && !map_get(scopes->copies, link); link = outer_call(module, link)) {
        map_set(scopes->copies, link, call_site(scopes));
        PUSH(module->scratch, scopes->chain, link);
    }
    InstId outer = link ? map_get(scopes->copies, link) : call_site(scopes);
    while (scopes->chain.count) {
        link = POP(scopes->chain);
        outer = copy_within(module, link, outer, link == scope);
        map_set(scopes->copies, link, outer);
    }
    return outer;
}

static void relocate(InlinedScopes *scopes, InstId id) {
    Location *location = &inst_at(scopes->module, id)->location;
    if (is_removed(scopes->module, location->scope))
        *location = scopes->call;
    else
        location->scope = inlined_scope(scopes, location->scope);
}

void mark_as_inlined(InlinedScopes *scopes, InstId id) {
    relocate(scopes, id);
    FOR_EACH_RECORD (record, scopes->module, id) relocate(scopes, record);
}
