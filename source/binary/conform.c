/* A few rules of SPIR-V that almost any pass can break, and that are easier to mend once, before writing. */
#include "binary/writer.h"

#include "support/bits.h"

/* An OpSampledImage has to stand in the block that consumes it. */
static void localize_sampled_images(Module *module, InstId user) {
    FOR_EACH_OPERAND (value, module, inst_at(module, user)) {
        if (opcode_of(module, value) != OpSampledImage || block_of(module, value) == block_of(module, user))
            continue;
        InstId copy = copy_inst(module, value);
        insert_inst(module, copy, block_of(module, user), user);
        set_operand(module, user, value_position, copy);
        if (!use_count(module, value)) remove_inst(module, value);
    }
}

static bool is_negative_constant(const Module *module, InstId id) {
    uint64_t bits;
    const Type *type = type_of(module, id);
    return type->is_signed && scalar_constant(module, id, &bits) && bits & sign_bit(type->width);
}

/* A logical pointer may not be indexed by a negative constant, even in code that never runs, as in the first
 * copy of `if (c) a[i - 1]` from an unrolled loop. To run it is undefined, so any index will do. */
static void drop_negative_indexes(Module *module, InstId chain) {
    if (!(type_of(module, chain)->holds & HOLDS_HANDLE)) return;
    FOR_EACH_OPERAND (index, module, inst_at(module, chain))
        if (is_negative_constant(module, index))
            set_operand(module, chain, index_position, make_null(module, type_id_of(module, index)));
}

static bool accesses_memory(Opcode opcode) {
    return opcode == OpLoad || opcode == OpStore || opcode == OpCooperativeMatrixLoadKHR ||
           opcode == OpCooperativeMatrixStoreKHR;
}

/* OpUndef does not count as a logical pointer, though a copy of it does. */
static void copy_undefined_pointer(Module *module, InstId access) {
    InstId pointer = accessed_pointer(module, access);
    if (!is_undef(module, pointer)) return;
    Builder builder = builder_before(module, access);
    set_operand(module, access, ACCESSED_POINTER,
                build_unary(&builder, OpCopyObject, type_id_of(module, pointer), pointer));
}

void conform_module(Module *module) {
    bool may_sample = false, has_bad_address = false;
    FOR_EACH (InstId, global, module->sections[SECTION_GLOBALS]) {
        Opcode opcode = opcode_of(module, global);
        may_sample |= opcode == OpTypeSampledImage;
        has_bad_address |= opcode == OpConstant && is_negative_constant(module, global);
        has_bad_address |= opcode == OpUndef && type_of(module, global)->kind == TYPE_POINTER;
    }
    FOR_EACH_FUNCTION (function, module) {
        update_cfg(function);
        bool localizes = may_sample && function->blocks.count > 1;
        if (!localizes && !has_bad_address) continue;
        FOR_EACH_BLOCK (block, function) {
            FOR_EACH_INST (id, module, block) {
                Opcode opcode = opcode_of(module, id);
                if (is_access_chain(opcode))
                    drop_negative_indexes(module, id);
                else if (accesses_memory(opcode))
                    copy_undefined_pointer(module, id);
                else if (localizes && opcode != OpPhi)
                    localize_sampled_images(module, id);
            }
        }
    }
}
