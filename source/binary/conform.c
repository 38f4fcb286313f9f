/* A few rules of SPIR-V that almost any pass can break, and that are easier to mend once, before writing. */
#include "binary/writer.h"

#include "support/bits.h"

/* An OpSampledImage has to stand in the block that consumes it. Returns how many the user has. */
static uint32_t localize_sampled_images(Module *module, InstId user) {
    uint32_t uses = 0;
    FOR_EACH_OPERAND (value, module, inst_at(module, user)) {
        if (opcode_of(module, value) != OpSampledImage) continue;
        uses++;
        if (block_of(module, value) == block_of(module, user)) continue;
        InstId copy = copy_inst(module, value);
        insert_inst(module, copy, block_of(module, user), user);
        set_operand(module, user, value_position, copy);
        if (!use_count(module, value)) remove_inst(module, value);
    }
    return uses;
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
        if (index_position >= first_index_of(opcode_of(module, chain)) && is_negative_constant(module, index))
            set_operand(module, chain, index_position, make_null(module, type_id_of(module, index)));
}

static bool accesses_memory(Opcode opcode) {
    return opcode == OpLoad || opcode == OpStore || opcode == OpCooperativeMatrixLoadKHR ||
           opcode == OpCooperativeMatrixStoreKHR;
}

static void pass_through_copy(Module *module, InstId user, uint32_t position) {
    InstId value = operand(module, user, position);
    Builder builder = builder_before(module, user);
    set_operand(module, user, position,
                build_unary(&builder, OpCopyObject, type_id_of(module, value), value));
}

/* OpUndef does not count as a logical pointer, though a copy of it does. */
static void copy_undefined_pointer(Module *module, InstId access) {
    if (is_undef(module, accessed_pointer(module, access)))
        pass_through_copy(module, access, ACCESSED_POINTER);
}

/* A size may come to 0, or to an odd number in a shader, but may not be such a constant. */
static void copy_odd_size(Module *module, InstId copy) {
    enum { COPY_SIZE = 2 };
    InstId size = operand(module, copy, COPY_SIZE);
    uint64_t bytes;
    if (scalar_constant(module, size, &bytes) &&
        (!bytes || is_negative_constant(module, size) || (module->is_structured && bytes % 4)))
        pass_through_copy(module, copy, COPY_SIZE);
}

/* A mesh's counts may not be constants beyond its limits, even in code that never runs. */
static void copy_excessive_counts(Module *module, InstId outputs) {
    static const uint32_t LIMITS[] = {ExecutionModeOutputVertices, ExecutionModeOutputPrimitivesEXT};
    FOR_EACH (InstId, mode, module->sections[SECTION_EXECUTION_MODES]) {
        uint64_t count;
        for (uint32_t i = 0; i < COUNT_OF(LIMITS); i++)
            if (opcode_of(module, mode) == OpExecutionMode && literal(module, mode, 0) == LIMITS[i] &&
                scalar_constant(module, operand(module, outputs, i), &count) &&
                count > literal(module, mode, 1))
                pass_through_copy(module, outputs, i);
    }
}

static void mend_operands(Module *module, InstId id) {
    Opcode opcode = opcode_of(module, id);
    if (first_index_of(opcode))
        drop_negative_indexes(module, id);
    else if (accesses_memory(opcode))
        copy_undefined_pointer(module, id);
    else if (opcode == OpCopyMemorySized)
        copy_odd_size(module, id);
    else if (opcode == OpSetMeshOutputsEXT)
        copy_excessive_counts(module, id);
}

/* An instruction has at most 65,535 words, so a phi with more inputs than fit goes through a variable. */
enum { MAX_PHI_INPUTS = (UINT16_MAX - 3) / 2 };

static void demote_phi(Function *function, InstId phi) {
    Module *module = function->module;
    InstId variable =
        inherit_decorations(module, add_variable(function, type_id_of(module, phi)), phi, AS_STORAGE);
    FOR_EACH (BlockId, predecessor, block_at(module, block_of(module, phi))->predecessors) {
        InstId input = phi_input(module, phi, predecessor_index);
        Builder builder = builder_before_terminator(module, predecessor);
        if (!block_at(module, predecessor)->is_stub) build_store(&builder, variable, input);
    }
    Builder builder = builder_after(module, phi);
    build_as(&builder, phi, AS_CARRIER);
    replace_inst(module, phi, build_load(&builder, variable));
}

static void demote_wide_phis(Function *function) {
    const Module *module = function->module;
    FOR_EACH_BLOCK (block, function)
        while (block_at(module, block)->predecessors.count > MAX_PHI_INPUTS && has_phis(module, block))
            demote_phi(function, block_at(module, block)->first);
}

void conform_module(Module *module) {
    bool may_sample = false;
    bool may_have_bad_operand = has_capability(module, CapabilityAddresses) ||
                                has_capability(module, CapabilityUntypedPointersKHR) ||
                                has_capability(module, CapabilityMeshShadingEXT);
    FOR_EACH (InstId, global, module->sections[SECTION_GLOBALS]) {
        Opcode opcode = opcode_of(module, global);
        may_sample |= opcode == OpTypeSampledImage;
        may_have_bad_operand |= opcode == OpConstant && is_negative_constant(module, global);
        may_have_bad_operand |= opcode == OpUndef && type_of(module, global)->kind == TYPE_POINTER;
    }
    FOR_EACH_FUNCTION (function, module) {
        update_cfg(function);
        if (function->blocks.count > MAX_PHI_INPUTS) demote_wide_phis(function);
        if (function->has_loops) order_phis(function);
        bool localizes = may_sample && function->blocks.count > 1;
        if (!localizes && !may_have_bad_operand) continue;
        uint32_t uses_ahead = 0; /* of the sampled images that have been passed */
        FOR_EACH_BLOCK (block, function) {
            FOR_EACH_INST (id, module, block) {
                Opcode opcode = opcode_of(module, id);
                if (may_have_bad_operand) mend_operands(module, id);
                if (uses_ahead && opcode != OpPhi) uses_ahead -= localize_sampled_images(module, id);
                if (opcode == OpSampledImage) uses_ahead += use_count(module, id);
            }
        }
    }
}
