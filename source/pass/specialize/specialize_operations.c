/* Folds one OpSpecConstantOp, given what is known of its operands.
 *
 *     const uint n = 8u * 4u;                    ->    32u
 *     const uint y = uvec3(open, 4u, 1u).y;      ->    4u
 *     const bool b = false && open;              ->    false
 */
#include "pass/specialize/specialize.h"

#include "analysis/constant/evaluate.h"

enum { MAX_REBUILT_MEMBERS = 64, MAX_INSERT_DEPTH = 8 };

/* The literals that follow the opcode: the path of an extract or an insert, or the lanes of a shuffle. */
typedef struct Indexes {
    const uint32_t *items;
    uint32_t count;
} Indexes;

static Indexes indexes_of(const Module *module, InstId id) {
    const Inst *inst = inst_at(module, id);
    return (Indexes){literals_of(inst) + 1, inst->literal_count - 1};
}

static InstId member_of(Module *module, InstId composite, uint32_t index) {
    Opcode opcode = opcode_of(module, composite);
    if (opcode == OpSpecConstantCompositeReplicateEXT) return sole_operand(module, composite);
    if (opcode != OpSpecConstantComposite)
        return composite ? constant_member(module, composite, index) : NO_INST;
    return index < constituent_count(module, composite) ? constituent(module, composite, index) : NO_INST;
}

static InstId composite_if_constant(Module *module, TypeId type, const InstId *members, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (!is_constant(module, members[i]) && !is_undef(module, members[i])) return NO_INST;
    return can_be_constant(type_at(module, type)) ? make_composite(module, type, members, count) : NO_INST;
}

static InstId fold_extract(Module *module, InstId id) {
    Indexes path = indexes_of(module, id);
    InstId value = extract_composite(module, id);
    for (uint32_t i = 0; i < path.count; i++) value = member_of(module, value, path.items[i]);
    return value;
}

static InstId with_member(Module *module, InstId composite, uint32_t index, InstId member) {
    uint32_t count = type_of(module, composite)->length;
    if (index >= count || count > MAX_REBUILT_MEMBERS) return NO_INST;
    InstId *members = NEW_ARRAY(module->scratch, InstId, count);
    for (uint32_t i = 0; i < count; i++) members[i] = i == index ? member : member_of(module, composite, i);
    return composite_if_constant(module, type_id_of(module, composite), members, count);
}

static InstId fold_insert(Module *module, InstId id) {
    Indexes path = indexes_of(module, id);
    if (path.count > MAX_INSERT_DEPTH) return NO_INST;
    InstId levels[MAX_INSERT_DEPTH] = {insert_composite(module, id)};
    for (uint32_t i = 1; i < path.count; i++) levels[i] = member_of(module, levels[i - 1], path.items[i - 1]);
    InstId value = insert_object(module, id);
    for (uint32_t i = path.count; i-- > 0;) value = with_member(module, levels[i], path.items[i], value);
    return value;
}

/* An undefined lane may have any value, so it takes the first. */
static InstId fold_shuffle(Module *module, InstId id) {
    Indexes lanes = indexes_of(module, id);
    InstId left = left_operand(module, id), right = right_operand(module, id), members[MAX_LANES];
    uint32_t left_count = type_of(module, left)->lanes;
    if (lanes.count > MAX_LANES || type_of(module, left)->kind != TYPE_VECTOR) return NO_INST;
    for (uint32_t i = 0; i < lanes.count; i++) {
        uint32_t lane = lanes.items[i] == UINT32_MAX ? 0 : lanes.items[i];
        members[i] =
            lane < left_count ? member_of(module, left, lane) : member_of(module, right, lane - left_count);
    }
    return composite_if_constant(module, type_id_of(module, id), members, lanes.count);
}

/* Where one known operand decides the result, the other may stay open. */
static InstId fold_short_circuit(const Module *module, InstId id, Opcode opcode) {
    uint64_t bits;
    if (opcode == OpSelect) {
        if (!splat_constant(module, select_condition(module, id), &bits)) return NO_INST;
        return bits ? select_if_true(module, id) : select_if_false(module, id);
    }
    bool is_logical = opcode == OpLogicalAnd || opcode == OpLogicalOr;
    if (!is_logical && opcode != OpIMul && opcode != OpBitwiseAnd) return NO_INST;
    InstId known = left_operand(module, id), other = right_operand(module, id);
    if (!is_constant(module, known)) {
        other = known;
        known = right_operand(module, id);
    }
    if (!splat_constant(module, known, &bits)) return NO_INST;
    if (bits == (opcode == OpLogicalOr)) return known;
    return is_logical ? other : NO_INST;
}

static InstId fold_arithmetic(Module *module, InstId id, Opcode opcode) {
    const Inst *inst = inst_at(module, id);
    Constant operands[MAX_EVALUATED_OPERANDS], result;
    if (!can_evaluate(opcode) || inst->operand_count > MAX_EVALUATED_OPERANDS) return NO_INST;
    /* A decoration may change how it rounds. */
    if (has_decoration(module, id, DecorationFPRoundingMode) ||
        has_decoration(module, id, DecorationSaturatedConversion))
        return NO_INST;
    FOR_EACH_OPERAND (value, module, inst)
        if (!read_constant(module, value, &operands[value_position]))
            return fold_short_circuit(module, id, opcode);
    if (!evaluate_opcode(module, opcode, inst->type, operands, inst->operand_count, &result))
        return fold_short_circuit(module, id, opcode);
    return make_constant(module, &result);
}

InstId fold_spec_operation(Module *module, InstId id) {
    Opcode opcode = core_opcode(literal(module, id, 0));
    InstId value = opcode == OpCompositeExtract  ? fold_extract(module, id)
                   : opcode == OpCompositeInsert ? fold_insert(module, id)
                   : opcode == OpVectorShuffle   ? fold_shuffle(module, id)
                                                 : fold_arithmetic(module, id, opcode);
    /* Its users may need a constant, which an undefined value is not. */
    bool fits = (is_constant(module, value) || is_spec_constant(module, value)) &&
                type_id_of(module, value) == type_id_of(module, id);
    return fits ? value : NO_INST;
}
