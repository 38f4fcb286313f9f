#include "analysis/memory/alias_roots.h"

/* The decorations that bear on aliasing, as bits. */
enum {
    MARK_VOLATILE = 1 << 0,
    MARK_RESTRICT = 1 << 1,
    MARK_NON_WRITABLE = 1 << 2,
    MARK_ALIASED = 1 << 3,
    MARK_BLOCK = 1 << 4,
    MARKS_CACHED = 1 << 5,
    /* Of a struct, which are found apart from the rest. */
    MARK_ASCENDING = 1 << 6,
    MARK_SHUFFLED = 1 << 7,
    MARK_UNIFORM_BLOCK = 1 << 8,
    MARK_BUFFER_BLOCK = 1 << 9,
    BLOCK_KIND_CACHED = 1 << 10
};

/* Bounds the recursion over a type. What is nested deeper counts as volatile. */
enum { MAX_TYPE_DEPTH = 16 };

uint32_t regions_of_storage(uint32_t storage) {
    switch (storage) {
    case StorageClassUniformConstant:
    case StorageClassInput:
    case StorageClassPushConstant:
    case StorageClassShaderRecordBufferKHR: return REGION_CONSTANT;
    case StorageClassFunction: return REGION_LOCAL;
    case StorageClassPrivate: return REGION_PRIVATE;
    case StorageClassOutput: return REGION_OUTPUT;
    case StorageClassWorkgroup:
    case StorageClassTaskPayloadWorkgroupEXT: return REGION_SHARED;
    case StorageClassUniform:
    case StorageClassStorageBuffer:
    case StorageClassPhysicalStorageBuffer:
    case StorageClassCrossWorkgroup:
    case StorageClassAtomicCounter:
    case StorageClassImage: return REGION_BUFFER;
    case StorageClassCallableDataKHR:
    case StorageClassIncomingCallableDataKHR:
    case StorageClassRayPayloadKHR:
    case StorageClassIncomingRayPayloadKHR:
    case StorageClassHitAttributeKHR: return REGION_PAYLOAD;
    default: return REGIONS_WRITABLE;
    }
}

bool is_subgroup_built_in(uint32_t built_in) {
    switch (built_in) {
    case BuiltInSubgroupSize:
    case BuiltInSubgroupLocalInvocationId:
    case BuiltInSubgroupEqMask:
    case BuiltInSubgroupGeMask:
    case BuiltInSubgroupGtMask:
    case BuiltInSubgroupLeMask:
    case BuiltInSubgroupLtMask: return true;
    default: return false;
    }
}

/* A ray tracing call may resume in another subgroup, and any shader on another core. */
static bool is_changing_built_in(const Module *module, uint32_t built_in) {
    switch (built_in) {
    case BuiltInHelperInvocation:
    case BuiltInRayTmaxKHR:
    case BuiltInHitTNV:
    case BuiltInSMIDNV:
    case BuiltInWarpIDNV:
    case BuiltInCoreIDARM:
    case BuiltInWarpIDARM: return true;
    default:
        return is_subgroup_built_in(built_in) && (has_capability(module, CapabilityRayTracingKHR) ||
                                                  has_capability(module, CapabilityRayTracingNV));
    }
}

static uint32_t mark_of(const Module *module, InstId annotation) {
    if (is_name(opcode_of(module, annotation))) return 0;
    switch (decoration_kind(module, annotation)) {
    case DecorationVolatile:
    case DecorationCoherent: return MARK_VOLATILE;
    case DecorationBuiltIn:
        return is_changing_built_in(module, decoration_value(module, annotation)) ? MARK_VOLATILE : 0;
    case DecorationRestrict: return MARK_RESTRICT;
    case DecorationNonWritable: return MARK_NON_WRITABLE;
    case DecorationAliased: return MARK_ALIASED;
    case DecorationBlock: return MARK_BLOCK;
    default: return 0;
    }
}

/* A struct has a promise that all its members make, and a hazard that any has. */
static uint32_t marks_of(const Module *module, InstId target, uint32_t member_count) {
    uint32_t marks = 0, restricted = 0, non_writable = 0;
    FOR_EACH_ANNOTATION (annotation, module, target) {
        uint32_t mark = mark_of(module, annotation);
        if (mark == MARK_RESTRICT)
            restricted++;
        else if (mark == MARK_NON_WRITABLE)
            non_writable++;
        else
            marks |= mark;
    }
    return marks | (restricted == member_count ? MARK_RESTRICT : 0) |
           (non_writable == member_count ? MARK_NON_WRITABLE : 0);
}

static uint32_t marks_of_type(Aliases *aliases, TypeId id, uint32_t depth) {
    const Module *module = aliases->module;
    const Type *type = type_at(module, innermost_element(module, id));
    if (type->kind != TYPE_STRUCT) return 0;
    if (depth == MAX_TYPE_DEPTH) return MARK_VOLATILE;
    uint32_t marks = map_get(aliases->facts, type->declaration);
    if (marks & MARKS_CACHED) return marks;
    marks |= marks_of(module, type->declaration, type->length) | MARKS_CACHED;
    FOR_EACH_OPERAND (member, module, inst_at(module, type->declaration))
        marks |= marks_of_type(aliases, declared_type(module, member), depth + 1) & MARK_VOLATILE;
    map_set(aliases->facts, type->declaration, marks);
    return marks;
}

static bool find_ascending_offsets(const Module *module, const Type *type) {
    uint32_t *offsets = NEW_ZEROED(module->scratch, uint32_t, type->length);
    FOR_EACH_ANNOTATION (annotation, module, type->declaration)
        if (opcode_of(module, annotation) == OpMemberDecorate &&
            decoration_kind(module, annotation) == DecorationOffset &&
            literal(module, annotation, 0) < type->length)
            offsets[literal(module, annotation, 0)] = decoration_value(module, annotation);
    for (uint32_t i = 1; i < type->length; i++)
        if (offsets[i] <= offsets[i - 1]) return false;
    return true;
}

bool has_ascending_offsets(Aliases *aliases, TypeId structure) {
    const Type *type = type_at(aliases->module, structure);
    uint32_t marks = map_get(aliases->facts, type->declaration);
    if (!(marks & (MARK_ASCENDING | MARK_SHUFFLED))) {
        marks |= find_ascending_offsets(aliases->module, type) ? MARK_ASCENDING : MARK_SHUFFLED;
        map_set(aliases->facts, type->declaration, marks);
    }
    return marks & MARK_ASCENDING;
}

/* It is remembered, because the search passes the annotations of all members. */
static uint32_t block_kind(const Module *module, InstId pointer) {
    InstId block = type_at(module, innermost_element(module, pointee_of(module, pointer)))->declaration;
    uint32_t marks = map_get(declaration_facts(module), block);
    if (marks & BLOCK_KIND_CACHED) return marks;
    marks |= has_decoration(module, block, DecorationBlock)         ? MARK_UNIFORM_BLOCK
             : has_decoration(module, block, DecorationBufferBlock) ? MARK_BUFFER_BLOCK
                                                                    : 0;
    map_set(declaration_facts(module), block, marks | BLOCK_KIND_CACHED);
    return marks;
}

bool is_uniform_block(const Module *module, InstId variable) {
    return block_kind(module, variable) & MARK_UNIFORM_BLOCK;
}

bool is_buffer_block(const Module *module, InstId root) {
    return block_kind(module, root) & MARK_BUFFER_BLOCK;
}

/* GLSL lets any two bindings hold one buffer unless one is restrict, so a read-only one may change too. */
static void add_buffer_facts(const Module *module, InstId variable, uint32_t marks, RootFacts *facts) {
    const Type *type = type_at(module, pointee_of(module, variable));
    for (facts->descriptor_steps = 0; is_array(type) && facts->descriptor_steps < MAX_PATH_STEPS;
         facts->descriptor_steps++)
        type = type_at(module, type->element);
    if (!(marks & MARK_RESTRICT) || marks & MARK_ALIASED)
        facts->flags |= ACCESS_OVERLAID;
    else if (marks & MARK_NON_WRITABLE && !(marks & MARK_VOLATILE))
        facts->regions = REGION_CONSTANT;
}

static RootFacts facts_of_variable(Aliases *aliases, InstId variable) {
    const Module *module = aliases->module;
    uint32_t storage = variable_storage(module, variable);
    RootFacts facts = {(uint8_t)regions_of_storage(storage), ACCESS_VARIABLE, 0};
    if (storage == StorageClassUniformConstant || storage == StorageClassPushConstant) return facts;
    if (storage == StorageClassUniform && is_uniform_block(module, variable)) {
        add_buffer_facts(module, variable, MARK_RESTRICT | MARK_NON_WRITABLE, &facts);
        return facts;
    }
    uint32_t marks = marks_of(module, variable, 1) | marks_of_type(aliases, pointee_of(module, variable), 0);
    if (marks & MARK_VOLATILE || facts.regions == REGIONS_WRITABLE) facts.flags |= ACCESS_VOLATILE;
    switch (storage) {
    case StorageClassInput:
    case StorageClassOutput:
    case StorageClassFunction:
    case StorageClassPrivate:
    case StorageClassRayPayloadKHR:
    case StorageClassCallableDataKHR: break;
    case StorageClassWorkgroup:
        /* Blocks with an explicit layout all start at the same address. */
        if (marks & MARK_BLOCK) facts.flags |= ACCESS_OVERLAID;
        break;
    case StorageClassUniform:
    case StorageClassStorageBuffer: add_buffer_facts(module, variable, marks, &facts); break;
    default: facts.flags |= ACCESS_OVERLAID;
    }
    if (marks & MARK_ALIASED) facts.flags |= ACCESS_OVERLAID;
    return facts;
}

static RootFacts facts_of_pointer(Aliases *aliases, InstId pointer) {
    const Module *module = aliases->module;
    const Type *type = type_of(module, pointer);
    RootFacts facts = {(uint8_t)regions_of_storage(type->storage), 0, 0};
    uint32_t marks = marks_of(module, pointer, 1) | marks_of_type(aliases, type->element, 0);
    switch (type->storage) {
    case StorageClassPhysicalStorageBuffer: facts.flags = ACCESS_FOREIGN | ACCESS_OVERLAID; break;
    case StorageClassUniformConstant:
    case StorageClassPushConstant:
    case StorageClassFunction:
    case StorageClassPrivate:
    case StorageClassCrossWorkgroup: break;
    default: marks |= MARK_VOLATILE; /* as the variable behind it may be */
    }
    if (marks & MARK_VOLATILE) facts.flags |= ACCESS_VOLATILE;
    /* What is touched through an untyped pointer depends on the instruction. */
    if (!type->element) facts.flags |= ACCESS_VAGUE;
    return facts;
}

RootFacts facts_of_root(Aliases *aliases, InstId root) {
    if (opcode_of(aliases->module, root) != OpVariable) return facts_of_pointer(aliases, root);
    uint32_t word = map_get(aliases->facts, root);
    if (word) return (RootFacts){(uint8_t)word, (uint8_t)(word >> 8), (uint8_t)(word >> 16)};
    RootFacts facts = facts_of_variable(aliases, root);
    map_set(aliases->facts, root,
            facts.regions | (uint32_t)facts.flags << 8 | (uint32_t)facts.descriptor_steps << 16);
    return facts;
}
