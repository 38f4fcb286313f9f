/* Decorates every 32-bit float operation with RelaxedPrecision. Types, variables, calls and derivatives keep
 * their precision. Changes no code.
 */
#include "pass/lower/precision.h"
#include "pass/pass.h"

static bool can_be_relaxed(const Module *module, InstId id) {
    Opcode opcode = opcode_of(module, id);
    if (is_float_compare(module, id)) return is_single_precision(type_of(module, left_operand(module, id)));
    return is_single_precision(type_of(module, id)) &&
           (is_float_arithmetic(opcode) || only_moves_data(opcode) || reads_texels(opcode) ||
            opcode == OpLoad || opcode == OpFConvert || opcode == OpQuantizeToF16);
}

bool relax_floats(Module *module) {
    /* The decoration is one of shaders. */
    if (!module->is_structured) return false;
    bool changed = false;
    FOR_EACH_FUNCTION (function, module) {
        FOR_EACH_BLOCK (block, function) {
            SCAN_INSTS (id, module, block) {
                if (is_relaxed(module, id) || !can_be_relaxed(module, id)) continue;
                add_decoration(module, id, DecorationRelaxedPrecision, NULL, 0);
                changed = true;
            }
        }
    }
    return changed;
}
