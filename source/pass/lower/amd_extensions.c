/* Replaces the instructions of AMD's extensions for ballots, cubes, time and three-way minima by standard
 * ones.
 *
 *     mid3(a, b, c)    ->    clamp(a, min(b, c), max(b, c))
 *
 * An invocation finds its place in the subgroup by counting the bits below its own, so no built-in is added
 * to any interface. Subgroup operations raise the module's version to 1.3.
 */
#include "pass/pass.h"

/* ---- SPV_AMD_shader_trinary_minmax ---- */

typedef struct Ordering {
    Opcode min3, max3, mid3, min, max, clamp;
} Ordering;

static const Ordering ORDERINGS[] = {{ExtFMin3AMD, ExtFMax3AMD, ExtFMid3AMD, GlslFMin, GlslFMax, GlslFClamp},
                                     {ExtUMin3AMD, ExtUMax3AMD, ExtUMid3AMD, GlslUMin, GlslUMax, GlslUClamp},
                                     {ExtSMin3AMD, ExtSMax3AMD, ExtSMid3AMD, GlslSMin, GlslSMax, GlslSClamp}};

static InstId lower_trinary(Builder *builder, const InstForm *form) {
    const Ordering *ordering = ORDERINGS;
    while (form->opcode != ordering->min3 && form->opcode != ordering->max3 && form->opcode != ordering->mid3)
        ordering++;
    InstId a = form->operands[0], b = form->operands[1], c = form->operands[2];
    if (form->opcode == ordering->mid3) {
        InstId low = build_binary(builder, ordering->min, form->type, b, c);
        InstId high = build_binary(builder, ordering->max, form->type, b, c);
        return build_ternary(builder, ordering->clamp, form->type, a, low, high);
    }
    Opcode binary = form->opcode == ordering->min3 ? ordering->min : ordering->max;
    return build_binary(builder, binary, form->type, build_binary(builder, binary, form->type, a, b), c);
}

/* ---- SPV_AMD_gcn_shader ---- */

enum { X, Y, Z, AXES };

typedef struct Direction {
    InstId along[AXES], magnitude[AXES], is_negative[AXES];
    InstId z_is_major, y_exceeds_x; /* a tie goes to the later axis */
} Direction;

static InstId make_float(Module *module, TypeId type, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return make_splat(module, type, bits);
}

static Direction analyze_direction(Builder *builder, InstId vector) {
    Module *module = builder->module;
    TypeId real = type_of(module, vector)->scalar, truth = bool_type(module);
    Direction direction;
    for (uint32_t axis = X; axis < AXES; axis++) {
        InstId along = direction.along[axis] = build_extract(builder, vector, &axis, 1);
        direction.magnitude[axis] = build_unary(builder, GlslFAbs, real, along);
        direction.is_negative[axis] =
            build_binary(builder, OpFOrdLessThan, truth, along, make_splat(module, real, 0));
    }
    const InstId *magnitude = direction.magnitude;
    InstId larger = build_binary(builder, GlslFMax, real, magnitude[X], magnitude[Y]);
    direction.z_is_major = build_binary(builder, OpFOrdGreaterThanEqual, truth, magnitude[Z], larger);
    direction.y_exceeds_x = build_binary(builder, OpFOrdGreaterThanEqual, truth, magnitude[Y], magnitude[X]);
    return direction;
}

static InstId select_by_major_axis(Builder *builder, const Direction *direction, const InstId values[AXES]) {
    InstId x_or_y = build_select(builder, direction->y_exceeds_x, values[Y], values[X]);
    return build_select(builder, direction->z_is_major, values[Z], x_or_y);
}

/* The faces are +X, -X, +Y, -Y, +Z, -Z. */
static InstId lower_face_index(Builder *builder, const InstForm *form) {
    Direction direction = analyze_direction(builder, form->operands[0]);
    InstId faces[AXES];
    for (uint32_t axis = X; axis < AXES; axis++) {
        InstId positive = make_float(builder->module, form->type, (float)(2 * axis));
        InstId negative = make_float(builder->module, form->type, (float)(2 * axis + 1));
        faces[axis] = build_select(builder, direction.is_negative[axis], negative, positive);
    }
    return select_by_major_axis(builder, &direction, faces);
}

/* Vulkan's table of cube map face selection, and its transformation of coordinates. */
static InstId lower_face_coordinates(Builder *builder, const InstForm *form) {
    Module *module = builder->module;
    Direction direction = analyze_direction(builder, form->operands[0]);
    const InstId *along = direction.along, *is_negative = direction.is_negative;
    InstId against[AXES], s[AXES], t[AXES], face[2];
    for (uint32_t axis = X; axis < AXES; axis++)
        against[axis] = build_unary(builder, OpFNegate, type_id_of(module, along[axis]), along[axis]);
    s[X] = build_select(builder, is_negative[X], along[Z], against[Z]);
    s[Y] = along[X];
    s[Z] = build_select(builder, is_negative[Z], against[X], along[X]);
    t[X] = t[Z] = against[Y];
    t[Y] = build_select(builder, is_negative[Y], against[Z], along[Z]);
    face[0] = select_by_major_axis(builder, &direction, s);
    face[1] = select_by_major_axis(builder, &direction, t);
    InstId major =
        build_broadcast(builder, select_by_major_axis(builder, &direction, direction.magnitude), 2);
    InstId on_face =
        build_binary(builder, OpFDiv, form->type, build_construct(builder, form->type, face, 2), major);
    InstId half = make_float(module, form->type, 0.5F);
    return build_binary(builder, OpFAdd, form->type, build_binary(builder, OpFMul, form->type, on_face, half),
                        half);
}

static InstId lower_time(Builder *builder, const InstForm *form) {
    add_extension(builder->module, "SPV_KHR_shader_clock");
    add_capability(builder->module, CapabilityShaderClockKHR);
    return build_unary(builder, OpReadClockKHR, form->type, make_uint(builder->module, ScopeSubgroup));
}

/* ---- SPV_AMD_shader_ballot ---- */

static TypeId words_type(Module *module, uint32_t lanes) {
    return vector_type(module, int_type(module, 32, false), lanes);
}

static void use_subgroups(Module *module, uint32_t capability) {
    add_capability(module, capability);
    require_version(module, SPIRV_VERSION(1, 3));
}

static InstId count_bits_below(Builder *builder, TypeId type, InstId ballot) {
    uint32_t operation = GroupOperationExclusiveScan;
    InstId operands[] = {make_uint(builder->module, ScopeSubgroup), ballot};
    use_subgroups(builder->module, CapabilityGroupNonUniformBallot);
    return build(builder, &(InstForm){OpGroupNonUniformBallotBitCount, type, operands, 2, &operation, 1});
}

static InstId build_own_lane(Builder *builder) {
    Module *module = builder->module;
    return count_bits_below(builder, words_type(module, 1),
                            make_splat(module, words_type(module, 4), UINT32_MAX));
}

/* The mask has 32 bits in the specification, and 64 from glslang. */
static InstId lower_bit_count(Builder *builder, const InstForm *form) {
    Module *module = builder->module;
    InstId mask = form->operands[0], zero = make_uint(module, 0);
    uint32_t words = type_of(module, mask)->width == 64 ? 2 : 1;
    if (type_id_of(module, mask) != words_type(module, words))
        mask = build_unary(builder, OpBitcast, words_type(module, words), mask);
    InstId ballot =
        build_construct(builder, words_type(module, 4), (InstId[]){mask, zero, zero, zero}, 5 - words);
    return count_bits_below(builder, form->type, ballot);
}

static InstId lower_write(Builder *builder, const InstForm *form) {
    InstId own = form->operands[0], written = form->operands[1], lane = form->operands[2];
    InstId is_chosen =
        build_binary(builder, OpIEqual, bool_type(builder->module), build_own_lane(builder), lane);
    return build_select(builder, is_chosen, written, own);
}

/* Zero if that lane is not active. */
static InstId read_lane(Builder *builder, InstId value, InstId lane) {
    Module *module = builder->module;
    TypeId type = type_id_of(module, value);
    InstId scope = make_uint(module, ScopeSubgroup);
    use_subgroups(module, CapabilityGroupNonUniformShuffle);
    InstId active =
        build_binary(builder, OpGroupNonUniformBallot, words_type(module, 4), scope, make_bool(module, true));
    InstId is_active =
        build_ternary(builder, OpGroupNonUniformBallotBitExtract, bool_type(module), scope, active, lane);
    InstId read = build_ternary(builder, OpGroupNonUniformShuffle, type, scope, value, lane);
    return build_select(builder, is_active, read, make_null(module, type));
}

/* Each lane of a quad reads the one that its component of the second operand names. */
static InstId lower_quad_swizzle(Builder *builder, const InstForm *form) {
    TypeId word = words_type(builder->module, 1);
    InstId lane = build_own_lane(builder);
    InstId in_quad = build_binary(builder, OpBitwiseAnd, word, lane, make_uint(builder->module, 3));
    InstId offset =
        build_binary(builder, OpVectorExtractDynamic, type_of(builder->module, form->operands[1])->scalar,
                     form->operands[1], in_quad);
    InstId first = build_binary(builder, OpISub, word, lane, in_quad);
    return read_lane(builder, form->operands[0], build_binary(builder, OpIAdd, word, first, offset));
}

/* Three masks in turn change the low five bits of the lane. */
static InstId lower_masked_swizzle(Builder *builder, const InstForm *form) {
    static const Opcode STEPS[] = {OpBitwiseAnd, OpBitwiseOr, OpBitwiseXor};
    TypeId word = words_type(builder->module, 1);
    InstId lane = build_own_lane(builder), changed = lane;
    for (uint32_t i = 0; i < COUNT_OF(STEPS); i++)
        changed =
            build_binary(builder, STEPS[i], word, changed, build_extract(builder, form->operands[1], &i, 1));
    InstId low = build_binary(builder, OpBitwiseAnd, word, changed, make_uint(builder->module, 31));
    InstId high = build_binary(builder, OpBitwiseAnd, word, lane, make_uint(builder->module, ~31u));
    return read_lane(builder, form->operands[0], build_binary(builder, OpBitwiseOr, word, high, low));
}

/* No validator checks these. */
static bool is_well_typed(Module *module, const InstForm *form) {
    const Type last = *type_of(module, form->operands[form->operand_count - 1]);
    if (last.scalar_kind != TYPE_INT) return false;
    if (form->opcode == ExtMbcntAMD)
        return last.lanes == 1 && last.width >= 32 && form->type == words_type(module, 1);
    uint32_t lanes = form->opcode == ExtWriteInvocationAMD      ? 1
                     : form->opcode == ExtSwizzleInvocationsAMD ? 4
                                                                : 3;
    for (uint32_t i = 0; i + 1 < form->operand_count; i++)
        if (type_id_of(module, form->operands[i]) != form->type) return false;
    const Type *result = type_at(module, form->type);
    return last.lanes == lanes && last.width == 32 && result->lanes && can_be_constant(result);
}

/* In Vulkan only the extension allows the core's group operations, so they go too. The operands stay. */
static const struct {
    Opcode uniform, non_uniform, standard;
    uint32_t capability;
} GROUP_OPERATIONS[] = {
    {OpGroupIAdd, OpGroupIAddNonUniformAMD, OpGroupNonUniformIAdd, CapabilityGroupNonUniformArithmetic},
    {OpGroupFAdd, OpGroupFAddNonUniformAMD, OpGroupNonUniformFAdd, CapabilityGroupNonUniformArithmetic},
    {OpGroupFMin, OpGroupFMinNonUniformAMD, OpGroupNonUniformFMin, CapabilityGroupNonUniformArithmetic},
    {OpGroupUMin, OpGroupUMinNonUniformAMD, OpGroupNonUniformUMin, CapabilityGroupNonUniformArithmetic},
    {OpGroupSMin, OpGroupSMinNonUniformAMD, OpGroupNonUniformSMin, CapabilityGroupNonUniformArithmetic},
    {OpGroupFMax, OpGroupFMaxNonUniformAMD, OpGroupNonUniformFMax, CapabilityGroupNonUniformArithmetic},
    {OpGroupUMax, OpGroupUMaxNonUniformAMD, OpGroupNonUniformUMax, CapabilityGroupNonUniformArithmetic},
    {OpGroupSMax, OpGroupSMaxNonUniformAMD, OpGroupNonUniformSMax, CapabilityGroupNonUniformArithmetic},
    {OpGroupAll, OpGroupAll, OpGroupNonUniformAll, CapabilityGroupNonUniformVote},
    {OpGroupAny, OpGroupAny, OpGroupNonUniformAny, CapabilityGroupNonUniformVote},
    {OpGroupBroadcast, OpGroupBroadcast, OpGroupNonUniformShuffle, CapabilityGroupNonUniformShuffle}};

static InstId lower_group_operation(Builder *builder, InstForm form) {
    for (size_t i = 0; i < COUNT_OF(GROUP_OPERATIONS); i++) {
        if (form.opcode != GROUP_OPERATIONS[i].uniform && form.opcode != GROUP_OPERATIONS[i].non_uniform)
            continue;
        use_subgroups(builder->module, GROUP_OPERATIONS[i].capability);
        form.opcode = GROUP_OPERATIONS[i].standard;
        return build(builder, &form);
    }
    return NO_INST;
}

/* ---- The pass ---- */

/* NO_INST for an instruction that stays. */
static InstId lower(Module *module, InstId id, bool lowers_groups) {
    Builder builder = builder_before(module, id);
    InstForm form = form_of(module, id);
    if (OPCODE_INFO[form.opcode].set == SET_AMD_MINMAX) {
        build_as(&builder, id, AS_STEP);
        return lower_trinary(&builder, &form);
    }
    if (OPCODE_INFO[form.opcode].set == SET_AMD_BALLOT && !is_well_typed(module, &form))
        fail(module->context, FAILURE_MISFIT,
             "cannot replace an %s whose types are not those of its extension", opcode_name(form.opcode));
    switch (form.opcode) {
    case ExtCubeFaceIndexAMD: return lower_face_index(&builder, &form);
    case ExtCubeFaceCoordAMD: return lower_face_coordinates(&builder, &form);
    case ExtTimeAMD: return lower_time(&builder, &form);
    case ExtMbcntAMD: return lower_bit_count(&builder, &form);
    case ExtWriteInvocationAMD: return lower_write(&builder, &form);
    case ExtSwizzleInvocationsAMD: return lower_quad_swizzle(&builder, &form);
    case ExtSwizzleInvocationsMaskedAMD: return lower_masked_swizzle(&builder, &form);
    default: return lowers_groups ? lower_group_operation(&builder, form) : NO_INST;
    }
}

bool replace_amd_extensions(Module *module) {
    if (!module->is_structured) return false;
    bool had_ballots = remove_extension(module, "SPV_AMD_shader_ballot"), changed = had_ballots;
    if (had_ballots) remove_capability(module, CapabilityGroups);
    changed |= remove_extension(module, "SPV_AMD_gcn_shader");
    changed |= remove_extension(module, "SPV_AMD_shader_trinary_minmax");
    FOR_EACH_FUNCTION (function, module) {
        FOR_EACH_BLOCK (block, function) {
            FOR_EACH_INST (id, module, block) {
                InstId value = lower(module, id, had_ballots);
                if (!value) continue;
                replace_inst(module, id, inherit_decorations(module, value, id, AS_CARRIER));
                changed = true;
            }
        }
    }
    return changed;
}
