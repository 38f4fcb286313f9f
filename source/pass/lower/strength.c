/* Multiplies by a power of two with a shift. This is strength reduction.
 *
 *     x * 8    ->    x << 3
 *
 * Preserves the CFG and aliases.
 */
#include "pass/pass.h"
#include "support/bits.h"

static bool shift_instead(Module *module, InstId product, InstId value, InstId factor) {
    uint64_t bits;
    if (!splat_constant(module, factor, &bits) || !is_power_of_two(bits)) return false;
    InstId operands[] = {value, make_splat(module, type_id_of(module, factor), trailing_zeros(bits))};
    rewrite_inst(module, product,
                 &(InstForm){OpShiftLeftLogical, type_id_of(module, product), operands, 2, NULL, 0});
    /* The sign bit is a negative factor, but no negative shift. */
    drop_decorations(module, product, INST_NO_SIGNED_WRAP);
    return true;
}

bool reduce_strength(Function *function) {
    Module *module = function->module;
    bool changed = false;
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INST (id, module, block) {
            if (opcode_of(module, id) != OpIMul) continue;
            InstId left = left_operand(module, id), right = right_operand(module, id);
            changed |= shift_instead(module, id, left, right) || shift_instead(module, id, right, left);
        }
    }
    return changed;
}
