#include "pass/lower/plain_accesses.h"

/* One mask of memory operands with its parameters. */
typedef struct MemoryOperands {
    uint32_t mask, alignment;
    InstId ids[4]; /* by the position of their bit in MASKS_WITH_IDS */
} MemoryOperands;

static const uint32_t MASKS_WITH_IDS[] = {
    MemoryAccessMakePointerAvailableMask, MemoryAccessMakePointerVisibleMask,
    MemoryAccessAliasScopeINTELMaskMask, MemoryAccessNoAliasINTELMaskMask};

/* Takes them off the front of the form. */
static MemoryOperands take_memory_operands(InstForm *rest) {
    MemoryOperands taken = {.mask = rest->literals[0]};
    uint32_t words = taken.mask & MemoryAccessAlignedMask ? 2 : 1;
    taken.alignment = rest->literals[words - 1];
    rest->literals += words;
    rest->literal_count -= words;
    for (uint32_t i = 0; i < COUNT_OF(MASKS_WITH_IDS); i++)
        if (taken.mask & MASKS_WITH_IDS[i]) taken.ids[i] = *rest->operands++;
    return taken;
}

static void add_memory_operands(Module *module, InstId access, MemoryOperands added, uint32_t unwanted) {
    uint32_t mask = added.mask & ~unwanted;
    if (!mask) return;
    InstForm form = form_of(module, access);
    InstId operands[2 + COUNT_OF(MASKS_WITH_IDS)];
    form.operands = memcpy(operands, form.operands, form.operand_count * sizeof *operands);
    for (uint32_t i = 0; i < COUNT_OF(MASKS_WITH_IDS); i++)
        if (mask & MASKS_WITH_IDS[i]) operands[form.operand_count++] = added.ids[i];
    uint32_t literals[] = {mask, added.alignment};
    form.literals = literals;
    form.literal_count = mask & MemoryAccessAlignedMask ? 2 : 1;
    rewrite_inst(module, access, &form);
}

InstId split_copy(Module *module, InstId copy) {
    InstForm rest = form_of(module, copy);
    rest.operands += COPY_SOURCE + 1;
    MemoryOperands of_target = rest.literal_count ? take_memory_operands(&rest) : (MemoryOperands){0};
    MemoryOperands of_source = rest.literal_count ? take_memory_operands(&rest) : of_target;
    InstId target = copy_target(module, copy), source = copy_source(module, copy);
    /* One of the two may be untyped. */
    TypeId type = pointee_of(module, source) ? pointee_of(module, source) : pointee_of(module, target);
    Builder builder = builder_before(module, copy);
    InstId load = build_unary(&builder, OpLoad, type, source), store = build_store(&builder, target, load);
    add_memory_operands(module, load, of_source, MemoryAccessMakePointerAvailableMask);
    add_memory_operands(module, store, of_target, MemoryAccessMakePointerVisibleMask);
    remove_inst(module, copy);
    return store;
}

InstId split_output(Module *module, InstId id) {
    InstId pointer = right_operand(module, id);
    InstId members[] = {type_of(module, id)->declaration,
                        type_at(module, pointee_of(module, pointer))->declaration};
    TypeId pair =
        declared_type(module, add_global(module, &(InstForm){OpTypeStruct, NO_TYPE, members, 2, NULL, 0}));
    Builder builder = builder_before(module, id);
    Opcode opcode = opcode_of(module, id) == GlslModf ? GlslModfStruct : GlslFrexpStruct;
    InstId both = build_unary(&builder, opcode, pair, left_operand(module, id));
    InstId store = build_store(&builder, pointer, build_extract(&builder, both, (uint32_t[]){1}, 1));
    build_as(&builder, id, AS_CARRIER);
    replace_inst(module, id, build_extract(&builder, both, (uint32_t[]){0}, 1));
    return store;
}
