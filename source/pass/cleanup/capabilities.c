/* Removes the capabilities and extensions that a module declares and provably does not need.
 *
 *     OpCapability Float64, and no 64-bit float    ->    nothing
 *
 * Only the features of needs.h are candidates. The grammar says what needs them; the rules that SPIR-V gives
 * in prose are here. A capability also stays while it alone implies one that is needed.
 *
 * Changes no code.
 */
#include "analysis/module/users.h"
#include "pass/cleanup/needs.h"
#include "pass/pass.h"

/* No enumerant is as large. */
enum { VALUE_LIMIT = 1 << 17, NO_CAPABILITY = VALUE_LIMIT };

enum { HOLDS_8_BITS = 1, HOLDS_INT16 = 2, HOLDS_FLOAT16 = 4, HOLDS_16_BITS = HOLDS_INT16 | HOLDS_FLOAT16 };

/* The literals of OpTypeImage. */
enum { IMAGE_DIM, IMAGE_DEPTH, IMAGE_ARRAYED, IMAGE_MULTISAMPLED, IMAGE_SAMPLED, IMAGE_FORMAT };

typedef struct Census {
    Module *module;
    IdMap *seen[NEED_KIND_COUNT];
    IdMap *needed;           /* capabilities */
    uint8_t *narrow_numbers; /* by type: which it holds */
    uint32_t computed;       /* those that are more than loaded, stored and converted */
} Census;

static void see(Census *census, NeedKind kind, uint32_t value) {
    if (value < VALUE_LIMIT) map_add(census->seen[kind], value);
}

static void need_if(Census *census, bool condition, uint32_t capability) {
    if (condition) map_add(census->needed, capability);
}

static void see_enumerants(Census *census, const Inst *inst) {
    for (uint32_t i = 0;
         inst->literal_count && i < ENUM_OPERAND_COUNT && ENUM_OPERANDS[i].opcode <= inst->opcode; i++) {
        EnumOperand row = ENUM_OPERANDS[i];
        if (row.opcode != inst->opcode || row.position >= inst->literal_count) continue;
        uint32_t value = literals_of(inst)[row.position];
        if (row.kind != NEED_IMAGE_OPERANDS) see(census, row.kind, value);
        for (; row.kind == NEED_IMAGE_OPERANDS && value; value &= value - 1)
            see(census, row.kind, value & (0 - value));
    }
}

static void see_decorations(Census *census, InstId id) {
    const Module *module = census->module;
    for (uint32_t bit = 0; bit < COUNT_OF(FLAG_DECORATIONS); bit++)
        if (inst_at(module, id)->flags >> bit & 1) see(census, NEED_DECORATION, FLAG_DECORATIONS[bit]);
    FOR_EACH_ANNOTATION (annotation, module, id) {
        if (is_name(opcode_of(module, annotation))) continue;
        see(census, NEED_DECORATION, decoration_kind(module, annotation));
        if (decoration_kind(module, annotation) == DecorationBuiltIn)
            see(census, NEED_BUILT_IN, decoration_value(module, annotation));
    }
}

static void need_for_image_type(Census *census, const uint32_t *image) {
    bool may_be_storage = image[IMAGE_SAMPLED] != 1, is_arrayed = image[IMAGE_ARRAYED];
    uint32_t dim = image[IMAGE_DIM];
    need_if(census, may_be_storage && dim == Dim1D, CapabilityImage1D);
    need_if(census, may_be_storage && dim == DimRect, CapabilityImageRect);
    need_if(census, may_be_storage && dim == DimBuffer, CapabilityImageBuffer);
    need_if(census, may_be_storage && dim == DimCube && is_arrayed, CapabilityImageCubeArray);
    need_if(census, dim == DimCube && is_arrayed, CapabilitySampledCubeArray);
    need_if(census, may_be_storage && image[IMAGE_MULTISAMPLED], CapabilityStorageImageMultisample);
    need_if(census, may_be_storage && image[IMAGE_MULTISAMPLED] && is_arrayed, CapabilityImageMSArray);
}

static bool lacks_format(const Module *module, InstId image) {
    InstId type = type_of(module, image)->declaration;
    return opcode_of(module, type) != OpTypeImage ||
           (literal(module, type, IMAGE_FORMAT) == ImageFormatUnknown &&
            literal(module, type, IMAGE_DIM) != DimSubpassData);
}

static void need_for_storage(Census *census, uint32_t storage, uint32_t narrow_numbers) {
    bool has_8 = narrow_numbers & HOLDS_8_BITS, has_16 = narrow_numbers & HOLDS_16_BITS;
    switch (storage) {
    case StorageClassFunction:
    case StorageClassPrivate: break;
    case StorageClassInput:
    case StorageClassOutput: need_if(census, has_16, CapabilityStorageInputOutput16); break;
    case StorageClassPushConstant:
        need_if(census, has_8, CapabilityStoragePushConstant8);
        need_if(census, has_16, CapabilityStoragePushConstant16);
        break;
    default:
        need_if(census, has_8 && storage == StorageClassUniform, CapabilityUniformAndStorageBuffer8BitAccess);
        need_if(census, has_16 && storage == StorageClassUniform,
                CapabilityUniformAndStorageBuffer16BitAccess);
        need_if(census, has_8, CapabilityStorageBuffer8BitAccess);
        need_if(census, has_16, CapabilityStorageBuffer16BitAccess);
    }
}

static void need_for_any_storage(Census *census, uint32_t narrow_numbers) {
    need_for_storage(census, StorageClassInput, narrow_numbers);
    need_for_storage(census, StorageClassPushConstant, narrow_numbers);
    need_for_storage(census, StorageClassUniform, narrow_numbers);
}

static bool is_kept(const Census *census, uint32_t capability) {
    return map_get(census->needed, capability) && has_capability(census->module, capability);
}

/* Once the rest is known. A narrow type is declared by leave of a capability to compute with it or to store
 * it. */
static void need_for_number(Census *census, InstId declaration) {
    const Module *module = census->module;
    uint32_t width = literal(module, declaration, 0),
             narrow = census->narrow_numbers[declared_type(module, declaration)];
    bool is_int = opcode_of(module, declaration) == OpTypeInt;
    bool is_stored = width == 8 ? is_kept(census, CapabilityStorageBuffer8BitAccess) ||
                                      is_kept(census, CapabilityUniformAndStorageBuffer8BitAccess) ||
                                      is_kept(census, CapabilityStoragePushConstant8)
                                : is_kept(census, CapabilityStorageBuffer16BitAccess) ||
                                      is_kept(census, CapabilityUniformAndStorageBuffer16BitAccess) ||
                                      is_kept(census, CapabilityStoragePushConstant16) ||
                                      is_kept(census, CapabilityStorageInputOutput16);
    bool is_computed = census->computed & narrow || !is_stored;
    need_if(census, is_computed && width == 8 && is_int, CapabilityInt8);
    need_if(census, is_computed && width == 16, is_int ? CapabilityInt16 : CapabilityFloat16);
    need_if(census, width == 64, is_int ? CapabilityInt64 : CapabilityFloat64);
    if (!is_stored && type_at(module, declared_type(module, declaration))->holds & HOLDS_STORAGE_ONLY)
        need_for_any_storage(census, narrow);
}

/* The narrow numbers that the module's storage capabilities allow there. */
static uint32_t storable_numbers(const Module *module, uint32_t storage) {
    bool has_8 = has_capability(module, CapabilityUniformAndStorageBuffer8BitAccess);
    bool has_16 = has_capability(module, CapabilityUniformAndStorageBuffer16BitAccess);
    switch (storage) {
    case StorageClassUniform: break;
    case StorageClassStorageBuffer:
    case StorageClassPhysicalStorageBuffer:
        has_8 |= has_capability(module, CapabilityStorageBuffer8BitAccess);
        has_16 |= has_capability(module, CapabilityStorageBuffer16BitAccess);
        break;
    case StorageClassPushConstant:
        has_8 = has_capability(module, CapabilityStoragePushConstant8);
        has_16 = has_capability(module, CapabilityStoragePushConstant16);
        break;
    case StorageClassInput:
    case StorageClassOutput:
        return has_capability(module, CapabilityStorageInputOutput16) ? HOLDS_16_BITS : 0;
    default: return 0;
    }
    return (has_8 ? HOLDS_8_BITS : 0u) | (has_16 ? HOLDS_16_BITS : 0u);
}

/* The narrow numbers that an instruction does more with than a storage capability allows. */
static uint32_t computed_numbers(const Census *census, InstId id) {
    const Module *module = census->module;
    const uint8_t *held = census->narrow_numbers;
    uint32_t of_result = held[type_id_of(module, id)], of_operands = 0;
    FOR_EACH_OPERAND (value, module, inst_at(module, id)) {
        bool is_type = has_trait(opcode_of(module, value), TRAIT_DECLARES_TYPE);
        of_operands |= held[is_type ? declared_type(module, value) : type_id_of(module, value)];
    }
    switch (opcode_of(module, id)) {
    case OpTypeVector:
    case OpTypeArray:
    case OpTypeRuntimeArray:
    case OpTypeStruct: return 0;
    case OpTypePointer:
        return of_operands & ~storable_numbers(module, type_at(module, declared_type(module, id))->storage);
    case OpTypeUntypedPointerKHR:
    case OpCopyMemory: return UINT32_MAX;
    case OpLoad: return type_of(module, id)->lanes && !name_of(module, id) ? 0 : of_result;
    case OpStore: return type_of(module, store_value(module, id))->lanes ? 0 : of_operands;
    case OpFConvert:
    case OpSConvert:
    case OpUConvert: return (of_result && of_operands) || name_of(module, id) ? of_result | of_operands : 0;
    default: return of_result | of_operands;
    }
}

/* Vulkan allows the scope Subgroup only with one of these. An operand that is no scope may pass for it. */
static void need_for_scopes(Census *census, InstId id) {
    FOR_EACH_OPERAND (value, census->module, inst_at(census->module, id)) {
        uint64_t bits;
        bool may_be_subgroup = is_spec_constant(census->module, value) ||
                               (scalar_constant(census->module, value, &bits) && bits == ScopeSubgroup);
        need_if(census, may_be_subgroup, CapabilityGroupNonUniform);
        need_if(census, may_be_subgroup, CapabilitySubgroupBallotKHR);
        need_if(census, may_be_subgroup, CapabilitySubgroupVoteKHR);
    }
}

static void need_for_atomic(Census *census, InstId id) {
    const Module *module = census->module;
    InstId value = type_id_of(module, id) ? id : operand(module, id, operand_count(module, id) - 1);
    need_if(census, type_of(module, value)->width == 64, CapabilityInt64Atomics);
    need_for_scopes(census, id);
}

static void need_by_rule(Census *census, InstId id) {
    const Module *module = census->module;
    Opcode opcode = opcode_of(module, id);
    switch (opcode) {

    case OpTypeImage: need_for_image_type(census, literals_of(inst_at(module, id))); break;
    case OpTypeUntypedPointerKHR: need_for_any_storage(census, HOLDS_8_BITS | HOLDS_16_BITS); break;
    case OpTypePointer: {
        const Type *pointer = type_at(module, declared_type(module, id));
        need_for_storage(census, pointer->storage, census->narrow_numbers[pointer->element]);
        break;
    }
    case OpImageRead:
    case OpImageSparseRead:
        need_if(census, lacks_format(module, sole_operand(module, id)),
                CapabilityStorageImageReadWithoutFormat);
        break;
    case OpImageWrite:
        need_if(census, lacks_format(module, sole_operand(module, id)),
                CapabilityStorageImageWriteWithoutFormat);
        break;
    case OpControlBarrier:
    case OpMemoryBarrier: need_for_scopes(census, id); break;
    default:
        if (opcode >= OpAtomicLoad && opcode <= OpAtomicXor) need_for_atomic(census, id);
    }
}

/* A type is made after its parts. */
static uint8_t *find_narrow_numbers(Module *module) {
    uint8_t *held = NEW_ZEROED(module->scratch, uint8_t, module->types.count);
    FOR_EACH (Type, type, module->types) {
        const Inst *inst = inst_at(module, type.declaration);
        if (inst->opcode == OpTypeInt || inst->opcode == OpTypeFloat)
            held[type_index] = *literals_of(inst) == 8     ? HOLDS_8_BITS
                               : *literals_of(inst) != 16  ? 0
                               : inst->opcode == OpTypeInt ? HOLDS_INT16
                                                           : HOLDS_FLOAT16;
        if (type.kind == TYPE_POINTER) continue;
        FOR_EACH_OPERAND (part, module, inst)
            if (has_trait(opcode_of(module, part), TRAIT_DECLARES_TYPE))
                held[type_index] |= held[declared_type(module, part)];
    }
    return held;
}

static Census take_census(Module *module) {
    Census census = {
        .module = module, .needed = new_map(module), .narrow_numbers = find_narrow_numbers(module)};
    for (uint32_t kind = 0; kind < NEED_KIND_COUNT; kind++) census.seen[kind] = new_map(module);
    InstVector all = all_instructions(module);
    FOR_EACH (InstId, id, all) {
        see(&census, NEED_OPCODE, opcode_of(module, id));
        see_enumerants(&census, inst_at(module, id));
        see_decorations(&census, id);
        need_by_rule(&census, id);
        census.computed |= computed_numbers(&census, id);
    }
    /* A debug record may use any value. */
    if (module->has_debug_records) census.computed = UINT32_MAX;
    FOR_EACH (InstId, id, all)
        if (opcode_of(module, id) == OpTypeInt || opcode_of(module, id) == OpTypeFloat)
            need_for_number(&census, id);
    return census;
}

static bool applies(const Census *census, Need need) {
    return map_get(census->seen[need.kind], need.value) && census->module->version < need.until;
}

/* The feature that an OpCapability or an OpExtension declares, or FEATURE_COUNT. */
static uint32_t declared_feature(const Module *module, InstId id) {
    for (uint32_t i = 0; i < FEATURE_COUNT; i++) {
        const char *extension = FEATURES[i].extension;
        if (opcode_of(module, id) != (extension ? OpExtension : OpCapability)) continue;
        if (extension ? strcmp(literal_string(module, id, 0), extension) == 0
                      : literal(module, id, 0) == FEATURES[i].capability)
            return i;
    }
    return FEATURE_COUNT;
}

/* Sees the capabilities that are declared, other than `omitted`, and all that they imply. */
static void see_capabilities(Census *census, uint32_t omitted) {
    const Module *module = census->module;
    IdMap *seen = census->seen[NEED_CAPABILITY];
    map_clear(seen);
    FOR_EACH (InstId, id, module->sections[SECTION_CAPABILITIES])
        if (!is_removed(module, id) && literal(module, id, 0) != omitted)
            see(census, NEED_CAPABILITY, literal(module, id, 0));
    for (bool grew = true; grew;) {
        grew = false;
        for (uint32_t i = 0; i < IMPLICATION_COUNT; i++)
            if (map_get(seen, IMPLICATIONS[i].capability)) grew |= map_add(seen, IMPLICATIONS[i].implied);
    }
}

/* Those that the module has now and must keep: the needed ones, and all that are no candidates. */
static WordVector capabilities_to_keep(Census *census) {
    IdMap *unneeded = new_map(census->module);
    for (uint32_t i = 0; i < NEED_COUNT; i++)
        if (NEEDS[i].kind != NEED_CAPABILITY && !FEATURES[NEEDS[i].feature].extension &&
            applies(census, NEEDS[i]))
            map_add(census->needed, FEATURES[NEEDS[i].feature].capability);
    for (uint32_t i = 0; i < FEATURE_COUNT; i++)
        if (!FEATURES[i].extension && !map_get(census->needed, FEATURES[i].capability))
            map_add(unneeded, FEATURES[i].capability);

    WordVector kept = {0};
    see_capabilities(census, NO_CAPABILITY);
    const IdMap *present = census->seen[NEED_CAPABILITY];
    for (uint32_t capability = 0; capability < present->capacity; capability++)
        if (map_get(present, capability) && !map_get(unneeded, capability))
            PUSH(census->module->scratch, kept, capability);
    return kept;
}

static bool remove_capabilities(Census *census) {
    Module *module = census->module;
    WordVector kept = capabilities_to_keep(census);
    bool changed = false;
    FOR_EACH (InstId, id, module->sections[SECTION_CAPABILITIES]) {
        if (declared_feature(module, id) == FEATURE_COUNT || map_get(census->needed, literal(module, id, 0)))
            continue;
        see_capabilities(census, literal(module, id, 0));
        bool loses_nothing = true;
        FOR_EACH (uint32_t, capability, kept)
            loses_nothing &= map_get(census->seen[NEED_CAPABILITY], capability) != 0;
        if (loses_nothing) changed |= remove_capability(module, literal(module, id, 0));
    }
    return changed;
}

static bool remove_extensions(Census *census) {
    Module *module = census->module;
    see_capabilities(census, NO_CAPABILITY);
    bool changed = false;
    FOR_EACH (InstId, id, module->sections[SECTION_EXTENSIONS]) {
        uint32_t feature = declared_feature(module, id);
        bool stays = feature == FEATURE_COUNT;
        for (uint32_t i = 0; i < NEED_COUNT && !stays; i++)
            stays = NEEDS[i].feature == feature && applies(census, NEEDS[i]);
        if (!stays) remove_inst(module, id);
        changed |= !stays;
    }
    return changed;
}

bool trim_capabilities(Module *module) {
    /* What is linked in later may need any of them, and OpenCL has rules of its own. */
    if (has_capability(module, CapabilityLinkage) || !module->is_structured) return false;
    Census census = take_census(module);
    bool changed = remove_capabilities(&census);
    changed |= remove_extensions(&census);
    return changed;
}
