/* Marks the debug instructions that name a later one. DXC cannot tell which of its instructions will.
 *
 *     %a = OpExtInst ... %b    ->    %a = OpExtInstWithForwardRefsKHR ... %b
 *
 * Changes no code.
 */
#include "pass/pass.h"

bool mark_forward_references(Module *module) {
    IdMap *declared = new_map(module);
    bool changed = false;
    FOR_EACH (InstId, id, module->sections[SECTION_GLOBALS]) {
        Inst *inst = inst_at(module, id);
        if (OPCODE_INFO[inst->opcode].set != SET_DEBUG) continue;
        bool looks_ahead = false;
        FOR_EACH_OPERAND (value, module, inst)
            looks_ahead |= OPCODE_INFO[opcode_of(module, value)].set == SET_DEBUG &&
                           operand_count(module, value) && !map_get(declared, value);
        map_add(declared, id);
        if (looks_ahead == !!(inst->flags & INST_FORWARD_REFERENCE)) continue;
        inst->flags ^= INST_FORWARD_REFERENCE;
        if (looks_ahead) add_extension(module, "SPV_KHR_relaxed_extended_instruction");
        changed = true;
    }
    return changed;
}
