/* Freezes specialization constants, and folds the declarations that depend on them.
 *
 *     layout(constant_id = 0) const uint N = 4;
 *     layout(local_size_x_id = 0) in;            ->    layout(local_size_x = 4) in;
 *     shared float tile[N * 2];                        shared float tile[8];
 *
 * Declarations stand after their operands, so one walk folds a chain of any length.
 *
 * Changes declarations and execution modes, and leaves the code for the reducer to fold.
 */
#include "pass/specialize/specialize.h"

#include "ir/verify/verify.h"
#include "pass/specialize/specialize_sizes.h"
#include "support/bits.h"

/* ---- Scalars ---- */

uint32_t spec_constant_width(const Module *module, InstId constant) {
    const Type *type = type_of(module, constant);
    return type->width ? type->width : literal(module, type->declaration, 0);
}

static uint64_t default_bits(const Module *module, InstId constant) {
    const Inst *inst = inst_at(module, constant);
    if (inst->opcode != OpSpecConstant) return inst->opcode == OpSpecConstantTrue;
    uint64_t bits = 0;
    for (uint32_t i = 0; i < inst->literal_count && i < 2; i++)
        bits |= (uint64_t)literals_of(inst)[i] << 32 * i;
    return bits & width_mask(spec_constant_width(module, constant));
}

SpecConstants list_spec_constants(Module *module) {
    SpecConstants constants = {0};
    const IdMap *sizes = find_sizes(module);
    FOR_EACH (InstId, id, module->sections[SECTION_GLOBALS]) {
        Opcode opcode = opcode_of(module, id);
        if (opcode != OpSpecConstant && opcode != OpSpecConstantTrue && opcode != OpSpecConstantFalse)
            continue;
        InstId decoration = find_decoration(module, id, DecorationSpecId);
        SpecConstant constant = {id,
                                 decoration ? decoration_value(module, decoration) : 0,
                                 default_bits(module, id),
                                 decoration != NO_INST,
                                 map_get(sizes, id) != 0,
                                 false};
        PUSH(module->scratch, constants, constant);
    }
    return constants;
}

bool set_default_bits(Module *module, const SpecConstant *constant, uint64_t bits) {
    Inst *inst = inst_at(module, constant->id);
    const Type *type = type_at(module, inst->type);
    if (constant->is_size && is_below_one(type, bits)) return false;
    if (type->kind == TYPE_BOOL) inst->opcode = bits ? OpSpecConstantTrue : OpSpecConstantFalse;
    if (type->is_signed) bits = (uint64_t)sign_extend(bits, type->width);
    for (uint32_t i = 0; i < inst->literal_count; i++, bits >>= 32) literals_of(inst)[i] = (uint32_t)bits;
    return true;
}

/* In place, so that it keeps its name unless the module has that constant already. */
static void become_constant(Module *module, InstId id, Opcode opcode) {
    Inst *inst = inst_at(module, id);
    inst->opcode = (uint16_t)opcode;
    inst->flags &= (uint16_t)~INST_DECORATION_BITS;
    InstId earlier = inst->flags & INST_DECORATED ? id : intern_global(module, id);
    if (earlier != id) replace_inst(module, id, earlier);
}

static bool is_not_spec_id(const Module *module, InstId annotation, const void *argument) {
    (void)argument;
    return opcode_of(module, annotation) != OpDecorate ||
           decoration_kind(module, annotation) != DecorationSpecId;
}

static void freeze(Module *module, InstId id) {
    Opcode opcode = opcode_of(module, id);
    filter_annotations(module, id, is_not_spec_id, NULL);
    become_constant(module, id,
                    opcode == OpSpecConstant       ? OpConstant
                    : opcode == OpSpecConstantTrue ? OpConstantTrue
                                                   : OpConstantFalse);
}

/* ---- Derived constants ---- */

static bool fold_composite(Module *module, InstId id, Opcode frozen_opcode) {
    FOR_EACH_OPERAND (member, module, inst_at(module, id))
        if (!is_constant(module, member) && !is_undef(module, member)) return false;
    become_constant(module, id, frozen_opcode);
    return true;
}

static bool fold_operation(Module *module, InstId id) {
    InstId value = fold_spec_operation(module, id);
    if (!value) return false;
    if (!has_decoration(module, id, DecorationBuiltIn)) {
        replace_inst(module, id, value);
        return true;
    }
    if (!is_constant(module, value)) return false;
    InstForm form = form_of(module, value);
    rewrite_inst(module, id, &form);
    return true;
}

static bool fold_derived_constants(Module *module) {
    bool changed = false;
    FOR_EACH (InstId, id, module->sections[SECTION_GLOBALS]) {
        switch (opcode_of(module, id)) {
        case OpSpecConstantComposite: changed |= fold_composite(module, id, OpConstantComposite); break;
        case OpSpecConstantCompositeReplicateEXT:
            changed |= fold_composite(module, id, OpConstantCompositeReplicateEXT);
            break;
        case OpSpecConstantOp: changed |= fold_operation(module, id); break;
        default: break;
        }
    }
    return changed;
}

/* ---- Types ---- */

/* The types that have a specialization constant in them or behind them, before any is frozen. */
typedef struct OpenTypes {
    InstVector all, interned;
    IdMap *open_arrays; /* by TypeId: the arrays of open length, and the aggregates that hold one */
} OpenTypes;

static OpenTypes list_open_types(Module *module) {
    OpenTypes open = {.open_arrays = new_map(module)};
    IdMap *is_open = new_map(module);
    FOR_EACH (InstId, id, module->sections[SECTION_GLOBALS]) {
        if (!has_trait(opcode_of(module, id), TRAIT_DECLARES_TYPE)) continue;
        bool is_composed = is_aggregate(type_at(module, declared_type(module, id)));
        FOR_EACH_OPERAND (part, module, inst_at(module, id)) {
            if (!is_spec_constant(module, part) && !map_get(is_open, part)) continue;
            map_add(is_open, id);
            if (is_composed &&
                (is_spec_constant(module, part) || map_get(open.open_arrays, declared_type(module, part))))
                map_add(open.open_arrays, declared_type(module, id));
        }
        if (!map_get(is_open, id)) continue;
        InstForm form = form_of(module, id);
        PUSH(module->scratch, open.all, id);
        if (find_global(module, &form) == id) PUSH(module->scratch, open.interned, id);
    }
    return open;
}

/* Two cooperative matrices may now have one shape, and SPIR-V allows only one declaration of such a type. */
static bool merge_equal_types(Module *module, InstVector interned) {
    bool merged = false;
    FOR_EACH (InstId, id, interned) {
        InstId other = is_removed(module, id) ? id : intern_global(module, id);
        if (other == id) continue;
        replace_inst(module, id, other);
        merged = true;
    }
    for (uint32_t i = 1; merged && i < module->inst_count; i++) {
        Inst *inst = inst_at(module, (InstId)i);
        if (inst->type)
            set_type(module, (InstId)i,
                     declared_type(module, resolve(module, type_at(module, inst->type)->declaration)));
    }
    return merged;
}

static bool has_value_of(const Module *module, const IdMap *types) {
    for (uint32_t i = 1; i < module->inst_count; i++)
        if (map_get(types, type_id_of(module, (InstId)i)) && !is_removed(module, (InstId)i)) return true;
    return false;
}

static void update_types(Module *module, const OpenTypes *open) {
    if (!open->all.count) return;
    while (merge_equal_types(module, open->interned)) continue;
    FOR_EACH (InstId, id, open->all)
        if (!is_removed(module, id)) digest_type(module, id);
    /* A whole array is built and taken apart by literal counts and indexes, which its length must now suit.
     */
    if (has_value_of(module, open->open_arrays)) verify_specialized_module(module);
}

static bool apply_values(Module *module, SpecConstants constants, bool folds) {
    OpenTypes open = list_open_types(module);
    bool changed = false;
    FOR_EACH (SpecConstant, constant, constants) {
        if (constant.is_chosen) freeze(module, constant.id);
        changed |= constant.is_chosen;
    }
    if (folds) changed |= fold_derived_constants(module);
    if (!changed) return false;
    hide_impossible_sizes(module, &open.all);
    if (folds) update_local_sizes(module);
    update_types(module, &open);
    return true;
}

bool specialize_constants(Module *module, SpecConstants constants) {
    return apply_values(module, constants, true);
}
bool fold_spec_constants(Module *module) { return apply_values(module, (SpecConstants){0}, true); }

bool freeze_spec_constants(Module *module) {
    SpecConstants constants = list_spec_constants(module);
    for (uint32_t i = 0; i < constants.count; i++) constants.items[i].is_chosen = true;
    return apply_values(module, constants, false);
}
