/* Gives every member of a struct that passes through a phi a phi of its own, whether that pays or not.
 *
 *     s = phi(a, b);    ->    s = S(phi(a.x, b.x), phi(a.y, b.y));
 *
 * Works down through nested structs. Leaves the CFG as it is, and the extracts for the reducer to fold.
 */
#include "pass/pass.h"
#include "pass/values/split_phis.h"

static bool is_struct(const Module *module, InstId value) {
    return type_of(module, value)->kind == TYPE_STRUCT;
}

bool scalarize_struct_phis(Function *function) {
    Module *module = function->module;
    InstVector phis = {0};
    FOR_EACH_BLOCK (block, function)
        FOR_EACH_PHI (phi, module, block)
            if (is_struct(module, phi) && can_enter_phi(type_of(module, phi)))
                PUSH(module->scratch, phis, phi);
    bool changed = phis.count;
    while (phis.count) {
        InstId phi = POP(phis);
        uint32_t count = type_of(module, phi)->length;
        InstId *members = NEW_ARRAY(module->scratch, InstId, count);
        for (uint32_t i = 0; i < count; i++) {
            members[i] = build_member_phi(module, phi, i);
            if (is_struct(module, members[i])) PUSH(module->scratch, phis, members[i]);
        }
        Builder builder = builder_after_phis(module, block_of(module, phi));
        build_as(&builder, phi, AS_ADDRESS);
        replace_inst(module, phi, build_construct(&builder, type_id_of(module, phi), members, count));
    }
    return changed;
}
