/* Takes members straight from where they were made, and builds aggregates in one step.
 *
 *     s.a = x; s.b = y; use(s.a, s);    ->    use(x, S(x, y));
 *
 * Vectors, broadcasts and transpositions have files of their own.
 */
#include "reduce/shapes.h"

#include "ir/core/shape_rules.h"
#include "reduce/reducers.h"

enum { MAX_INSERT_STEPS = 128, MAX_PATH_LENGTH = 16, MAX_REBUILT_MEMBERS = 32 };

static MemberPath path_after(MemberPath path, uint32_t count) {
    return (MemberPath){path.steps + count, path.length - count};
}

static uint32_t common_length(MemberPath a, MemberPath b) {
    uint32_t length = 0;
    while (length < a.length && length < b.length && a.steps[length] == b.steps[length]) length++;
    return length;
}

/* Is it made of one constituent for each member? A vector need not be, and a cooperative matrix is not. */
static bool has_listed_members(const Type *type) { return is_aggregate(type) || type->kind == TYPE_MATRIX; }

/* A member that is there without an extract, or NO_INST. */
static InstId ready_member(Module *module, InstId composite, uint32_t index) {
    switch (opcode_of(module, composite)) {
    case OpCompositeConstruct:
    case OpSpecConstantComposite:
        if (hides_member(module, composite, index)) return NO_INST;
        return index < constituent_count(module, composite) ? constituent(module, composite, index) : NO_INST;
    case OpCompositeConstructReplicateEXT: return sole_operand(module, composite);
    default: return block_of(module, composite) ? NO_INST : constant_member(module, composite, index);
    }
}

/* Extracts */

static InstId become_extract(Module *module, InstId id, InstId composite, MemberPath path) {
    if (!path.length) return composite;
    InstForm form = {OpCompositeExtract, type_id_of(module, id), &composite, 1, path.steps, path.length};
    if (has_form(module, id, &form)) return NO_INST;
    rewrite_inst(module, id, &form);
    return id;
}

static InstId extend_extract(Module *module, InstId id, InstId inner, MemberPath path) {
    MemberPath first = member_path(module, inner);
    uint32_t steps[MAX_PATH_LENGTH];
    if (first.length + path.length > MAX_PATH_LENGTH) return NO_INST;
    memcpy(steps, first.steps, first.length * sizeof *steps);
    memcpy(steps + first.length, path.steps, path.length * sizeof *steps);
    return become_extract(module, id, extract_composite(module, inner),
                          (MemberPath){steps, first.length + path.length});
}

bool join_extracts(Module *module, InstId id) {
    return extend_extract(module, id, extract_composite(module, id), member_path(module, id));
}

static InstId extract_lane(Module *module, InstId id, InstId vector, uint32_t index) {
    Lane lane = trace_lane(module, vector, index);
    if (opcode_of(module, lane.vector) == OpCompositeExtract &&
        opcode_of(module, extract_composite(module, lane.vector)) == OpTranspose)
        return extend_extract(module, id, lane.vector, (MemberPath){&lane.index, 1});
    if (lane.vector) return become_extract(module, id, lane.vector, (MemberPath){&lane.index, 1});
    return lane.scalar ? lane.scalar : make_undef(module, type_id_of(module, id));
}

/* The insert changes a part of what is extracted. */
static InstId insert_after_extract(Reduction *reduction, InstId insert, MemberPath path) {
    const Module *module = reduction->module;
    MemberPath rest = path_after(member_path(module, insert), path.length);
    InstId member =
        build_extract(&reduction->builder, insert_composite(module, insert), path.steps, path.length);
    return build_insert(&reduction->builder, insert_object(module, insert), member, rest.steps, rest.length);
}

static InstId extract_before_copy(Module *module, InstId id, InstId copy, MemberPath path) {
    TypeId type = type_id_of(module, sole_operand(module, copy));
    for (uint32_t i = 0; i < path.length; i++) type = member_type(module, type, path.steps[i]);
    return become_extract(module, id, type == type_id_of(module, id) ? sole_operand(module, copy) : copy,
                          path);
}

static InstId reduce_extract(Reduction *reduction, InstId id) {
    Module *module = reduction->module;
    InstId composite = extract_composite(module, id);
    MemberPath path = member_path(module, id);
    Opcode source = opcode_of(module, composite);
    if (path.length && (source == OpLoad || source == OpPhi || is_component_wise(source))) return NO_INST;
    if (path.length && source == OpCompositeExtract && type_of(module, composite)->lanes &&
        opcode_of(module, extract_composite(module, composite)) != OpTranspose)
        return NO_INST;
    for (uint32_t steps = 0; path.length; steps++) {
        if (steps == MAX_INSERT_STEPS) return NO_INST;
        const Type *type = type_of(module, composite);
        Opcode opcode = opcode_of(module, composite);
        if (is_plain_vector(type)) return extract_lane(module, id, composite, path.steps[0]);
        if (!has_listed_members(type)) break;
        if (opcode == OpCopyLogical) return extract_before_copy(module, id, composite, path);
        if (opcode == OpCompositeExtract) return extend_extract(module, id, composite, path);
        if (opcode == OpTranspose && path.length == 2)
            return become_extract(module, id, sole_operand(module, composite),
                                  (MemberPath){(const uint32_t[]){path.steps[1], path.steps[0]}, 2});
        if (opcode != OpCompositeInsert) {
            InstId member = ready_member(module, composite, path.steps[0]);
            if (!member) break;
            composite = member;
            path = path_after(path, 1);
            continue;
        }
        MemberPath inserted = member_path(module, composite);
        uint32_t common = common_length(path, inserted);
        if (common == inserted.length) {
            composite = insert_object(module, composite);
            path = path_after(path, common);
        } else if (common < path.length) {
            composite = insert_composite(module, composite);
        } else if (!steps && use_count(module, composite) == 1) {
            return insert_after_extract(reduction, composite, path);
        } else {
            break;
        }
    }
    return become_extract(module, id, composite, path);
}

/* Inserts */

static bool is_extract_of(const Module *module, InstId value, InstId composite, MemberPath path) {
    return opcode_of(module, value) == OpCompositeExtract && extract_composite(module, value) == composite &&
           member_path(module, value).length == path.length &&
           common_length(member_path(module, value), path) == path.length;
}

/* Fills in the members that a chain of inserts sets, and those that are ready below it. */
static bool collect_members(Module *module, InstId composite, InstId *members, uint32_t count) {
    uint32_t missing = count;
    for (uint32_t steps = 0; opcode_of(module, composite) == OpCompositeInsert; steps++) {
        MemberPath path = member_path(module, composite);
        if (path.length != 1 || path.steps[0] >= count || steps == 2 * count) return false;
        if (!members[path.steps[0]]) {
            members[path.steps[0]] = insert_object(module, composite);
            if (!--missing) return true;
        }
        composite = insert_composite(module, composite);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!members[i]) members[i] = ready_member(module, composite, i);
        if (!members[i]) return false;
    }
    return true;
}

static InstId reduce_aggregate_insert(Reduction *reduction, InstId id) {
    Module *module = reduction->module;
    InstId object = insert_object(module, id), composite = insert_composite(module, id);
    MemberPath path = member_path(module, id);
    if (is_undef(module, object) || is_extract_of(module, object, composite, path)) return composite;
    if (opcode_of(module, composite) == OpCompositeInsert &&
        common_length(path, member_path(module, composite)) == path.length) {
        set_operand(module, id, INSERT_COMPOSITE, insert_composite(module, composite));
        return id;
    }

    uint32_t count = type_of(module, id)->length;
    /* Specializing an array's length can leave an index past its end. */
    if (count > MAX_REBUILT_MEMBERS || !path.length || path.steps[0] >= count) return NO_INST;
    /* A change deeper down takes two instructions, so the old composite has to go for it. */
    if (path.length > 1 && block_of(module, composite) && use_count(module, composite) > 1) return NO_INST;
    InstId members[MAX_REBUILT_MEMBERS] = {NO_INST};
    if (!collect_members(module, path.length == 1 ? id : composite, members, count)) return NO_INST;
    members[path.steps[0]] =
        build_insert(&reduction->builder, object, members[path.steps[0]], path.steps + 1, path.length - 1);
    rewrite_inst(module, id,
                 &(InstForm){OpCompositeConstruct, type_id_of(module, id), members, count, NULL, 0});
    return id;
}

/* Constructs */

/* Are the constituents members 0, 1, ... of one composite, which `*whole` leads to in what they extract from?
 */
static bool lists_members_in_order(const Module *module, InstId id, MemberPath *whole) {
    InstId first = constituent(module, id, 0);
    if (opcode_of(module, first) != OpCompositeExtract || !member_path(module, first).length) return false;
    *whole = member_path(module, first);
    whole->length--;
    FOR_EACH_OPERAND (part, module, inst_at(module, id)) {
        if (opcode_of(module, part) != OpCompositeExtract) return false;
        MemberPath path = member_path(module, part);
        if (extract_composite(module, part) != extract_composite(module, first) ||
            path.length != whole->length + 1 || common_length(path, *whole) != whole->length ||
            path.steps[whole->length] != part_position)
            return false;
    }
    return true;
}

/* For two types whose members are known to be the same. */
static bool can_copy_logically(const Module *module, const Type *a, const Type *b) {
    if (module->version < SPIRV_VERSION(1, 4) || !is_aggregate(a) || a->kind != b->kind || a->holds)
        return false;
    if (a->kind == TYPE_STRUCT) return a->length == b->length;
    return array_length(module, a->declaration) == array_length(module, b->declaration);
}

static InstId reassemble(Reduction *reduction, InstId id) {
    Module *module = reduction->module;
    MemberPath path;
    if (!lists_members_in_order(module, id, &path)) return NO_INST;
    InstId source = extract_composite(module, constituent(module, id, 0));
    TypeId type = type_id_of(module, source), wanted = type_id_of(module, id);
    for (uint32_t i = 0; i < path.length; i++) type = member_type(module, type, path.steps[i]);
    if (type == wanted) return become_extract(module, id, source, path);

    Builder *builder = &reduction->builder;
    uint32_t count = constituent_count(module, id);
    if (is_plain_vector(type_at(module, type)) && is_plain_vector(type_at(module, wanted)) && count <= 4) {
        InstId vector = build_extract(builder, source, path.steps, path.length);
        return build_shuffle(builder, vector, vector, (const uint32_t[]){0, 1, 2, 3}, count);
    }
    if (!can_copy_logically(module, type_at(module, type), type_at(module, wanted))) return NO_INST;
    return build_unary(builder, OpCopyLogical, wanted,
                       build_extract(builder, source, path.steps, path.length));
}

static InstId reduce_aggregate_construct(Reduction *reduction, InstId id) {
    Module *module = reduction->module;
    uint32_t count = constituent_count(module, id), constants = 0, undefined = 0;
    FOR_EACH_OPERAND (part, module, inst_at(module, id)) {
        constants += is_constant(module, part);
        undefined += is_undef(module, part);
    }
    if (!count) return NO_INST;
    if (!can_be_constant(type_of(module, id)) || (constants < count && undefined < count)) {
        InstId whole = reassemble(reduction, id);
        return whole || type_of(module, id)->kind != TYPE_MATRIX ? whole : find_transposition(reduction, id);
    }
    return constants ? make_composite(module, type_id_of(module, id), form_of(module, id).operands, count)
                     : make_undef(module, type_id_of(module, id));
}

static InstId reduce_logical_copy(Reduction *reduction, InstId id) {
    Module *module = reduction->module;
    InstId source = sole_operand(module, id);
    TypeId type = type_id_of(module, id);
    if (opcode_of(module, source) == OpCopyLogical) {
        if (type_id_of(module, sole_operand(module, source)) == type) return sole_operand(module, source);
        set_operand(module, id, SOLE_OPERAND, sole_operand(module, source));
        return id;
    }
    if (opcode_of(module, source) != OpCompositeConstruct && opcode_of(module, source) != OpConstantComposite)
        return NO_INST;
    FOR_EACH_OPERAND (part, module, inst_at(module, source))
        if (type_id_of(module, part) != member_type(module, type, part_position)) return NO_INST;
    return build_construct(&reduction->builder, type, form_of(module, source).operands,
                           constituent_count(module, source));
}

/* Lanes that constants choose */

static InstId fix_dynamic_lane(Reduction *reduction, InstId id) {
    enum { VECTOR, COMPONENT };
    Module *module = reduction->module;
    InstId vector = operand(module, id, VECTOR), index = operand(module, id, operand_count(module, id) - 1);
    if (!is_plain_vector(type_of(module, vector))) return NO_INST;
    uint64_t bits;
    if (!scalar_constant(module, index, &bits) || bits >= type_of(module, vector)->lanes)
        return opcode_of(module, id) == OpVectorExtractDynamic ? build_broadcast_source(reduction, vector)
                                                               : NO_INST;
    uint32_t lane = (uint32_t)bits;
    return opcode_of(module, id) == OpVectorExtractDynamic
               ? build_extract(&reduction->builder, vector, &lane, 1)
               : build_insert(&reduction->builder, operand(module, id, COMPONENT), vector, &lane, 1);
}

static InstId select_fixed_lanes(Reduction *reduction, InstId id) {
    const Module *module = reduction->module;
    uint32_t count = type_of(module, select_condition(module, id))->lanes, picks[MAX_LANES];
    uint64_t conditions[MAX_LANES];
    if (count == 1 || !constant_lanes(module, select_condition(module, id), conditions)) return NO_INST;
    for (uint32_t i = 0; i < count; i++) picks[i] = conditions[i] ? i : count + i;
    return build_shuffle(&reduction->builder, select_if_true(module, id), select_if_false(module, id), picks,
                         count);
}

static InstId reduce_regrouping(Reduction *reduction, InstId id) {
    const Module *module = reduction->module;
    Opcode opcode = opcode_of(module, id);
    if (has_listed_members(type_of(module, id)))
        return opcode == OpCompositeInsert ? reduce_aggregate_insert(reduction, id)
                                           : reduce_aggregate_construct(reduction, id);
    if (!is_plain_vector(type_of(module, id))) return NO_INST;
    InstId answer = reduce_vector(reduction, id);
    if (answer || opcode != OpCompositeConstruct) return answer;
    return constituent_count(module, id) == type_of(module, id)->lanes ? reassemble(reduction, id) : NO_INST;
}

static InstId reduce_shape(Reduction *reduction, void *state, InstId id) {
    (void)state;
    Opcode opcode = opcode_of(reduction->module, id);
    switch (opcode) {
    case OpCompositeExtract: return reduce_extract(reduction, id);
    case OpCompositeInsert:
    case OpCompositeConstruct:
    case OpVectorShuffle: return reduce_regrouping(reduction, id);
    case OpTranspose:
    case OpVectorTimesMatrix:
    case OpMatrixTimesVector:
    case OpMatrixTimesMatrix: return absorb_transposition(reduction, id);
    case OpSelect:
        if (!is_plain_vector(type_of(reduction->module, id))) return NO_INST;
        return is_constant(reduction->module, select_condition(reduction->module, id))
                   ? select_fixed_lanes(reduction, id)
                   : reduce_broadcasts(reduction, id);
    case OpPhi:
        return is_plain_vector(type_of(reduction->module, id)) ? reduce_broadcast_phi(reduction, id)
                                                               : NO_INST;
    case OpCopyLogical: return reduce_logical_copy(reduction, id);
    case OpVectorExtractDynamic:
    case OpVectorInsertDynamic: return fix_dynamic_lane(reduction, id);
    default:
        return keeps_lanes_apart(reduction->module, id) && is_plain_vector(type_of(reduction->module, id))
                   ? reduce_broadcasts(reduction, id)
                   : NO_INST;
    }
}

static bool concerns_shapes(Opcode opcode) {
    switch (opcode) {
    case OpCompositeExtract:
    case OpTranspose:
    case OpVectorTimesMatrix:
    case OpMatrixTimesVector:
    case OpMatrixTimesMatrix:
    case OpPhi:
    case OpBitcast:
    case OpCopyLogical:
    case OpVectorExtractDynamic:
    case OpVectorInsertDynamic: return true;
    default: return is_regrouping(opcode) || is_component_wise(opcode);
    }
}

static bool needs_broadcast(Opcode opcode) {
    return opcode != OpSelect && (is_component_wise(opcode) || opcode == OpBitcast);
}

const Reducer SHAPE_REDUCER = {.reduce = reduce_shape,
                               .concerns = concerns_shapes,
                               .needs_trigger = needs_broadcast,
                               .is_trigger = gathers_lanes,
                               .dependency = DEPENDS_ON_OPERANDS};
