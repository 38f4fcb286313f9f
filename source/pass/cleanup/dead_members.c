/* Removes the members of structs that nothing reads or addresses. This is dead member elimination.
 *
 *     uniform U { mat4 unused; vec4 colour; };    ->    uniform U { layout(offset = 64) vec4 colour; };
 *
 * Offsets never change. A struct that another stage or the host can see written stays whole.
 *
 * Renumbers the indexes of access chains, extracts and inserts. Preserves the CFG.
 */
#include "analysis/module/users.h"
#include "pass/pass.h"

/* A member's entry says whether it is live, and later what its new number is, plus one. */
enum { DEAD_MEMBER = 0, LIVE_MEMBER = 1 };

typedef struct Members {
    Module *module;
    uint32_t **of_type; /* null unless the type is a struct */
    IdMap *whole_types;
} Members;

static void keep_whole(Members *members, TypeId root) {
    Module *module = members->module;
    if (!root || !map_add(members->whole_types, root)) return;
    VECTOR(TypeId) types = {0};
    PUSH(module->scratch, types, root);
    FOR_EACH (TypeId, id, types) {
        const Type *type = type_at(module, id);
        for (uint32_t i = 0; i < (members->of_type[id] ? type->length : 1); i++) {
            TypeId part = members->of_type[id] ? member_type(module, id, i) : type->element;
            if (members->of_type[id]) members->of_type[id][i] = LIVE_MEMBER;
            if (part && map_add(members->whole_types, part)) PUSH(module->scratch, types, part);
        }
    }
}

/* An access chain, an extract or an insert, seen as a walk into a type. */
typedef struct Path {
    InstId id;
    TypeId type; /* where the walk has got to */
    uint32_t length;
    bool is_chain;
} Path;

static bool path_of(const Module *module, InstId id, Path *path) {
    Opcode opcode = opcode_of(module, id);
    if (is_access_chain(opcode)) {
        *path = (Path){id, pointee_of(module, chain_base(module, id)), chain_index_count(module, id), true};
        return true;
    }
    if (opcode != OpCompositeExtract && opcode != OpCompositeInsert) return false;
    InstId composite = opcode == OpCompositeExtract ? extract_composite(module, id) : id;
    *path = (Path){id, type_id_of(module, composite), inst_at(module, id)->literal_count, false};
    return true;
}

/* Takes a step, and returns the entry of the member that it goes to; null if it leaves no struct. */
static uint32_t *take_step(const Members *members, Path *path, uint32_t position) {
    const Module *module = members->module;
    uint32_t *entries = members->of_type[path->type];
    uint64_t index = 0;
    if (entries && path->is_chain) scalar_constant(module, chain_index(module, path->id, position), &index);
    if (entries && !path->is_chain) index = literal(module, path->id, position);
    path->type = member_type(module, path->type, index);
    return entries && path->type ? &entries[index] : NULL;
}

static bool may_lose_members(const Module *module, InstId variable) {
    InstId element = type_at(module, innermost_element(module, pointee_of(module, variable)))->declaration;
    bool is_block = has_decoration(module, element, DecorationBlock);
    switch (variable_storage(module, variable)) {
    case StorageClassFunction:
    case StorageClassPrivate: return true;
    case StorageClassWorkgroup: return !is_block;
    case StorageClassUniform:
    case StorageClassPushConstant:
        return is_block && find_member_decoration(module, element, 0, DecorationOffset);
    default: return false;
    }
}

/* Does it only pass composites on, so that it works as well with fewer members? */
static bool ignores_members(const Module *module, InstId id) {
    switch (opcode_of(module, id)) {
    case OpVariable: return may_lose_members(module, id);
    case OpLoad: return type_id_of(module, id) == pointee_of(module, load_pointer(module, id));
    case OpStore:
        return type_id_of(module, store_value(module, id)) == pointee_of(module, store_pointer(module, id));
    case OpCopyMemory:
        return pointee_of(module, copy_target(module, id)) == pointee_of(module, copy_source(module, id));
    case OpTypePointer: return type_at(module, declared_type(module, id))->holds & HOLDS_HANDLE;
    case OpTypeStruct:
    case OpTypeArray:
    case OpTypeRuntimeArray:
    case OpTypeFunction:
    case OpEntryPoint:
    case OpUndef:
    case OpConstantNull:
    case OpConstantComposite:
    case OpSpecConstantComposite:
    case OpCompositeConstruct:
    case OpCompositeInsert:
    case OpCopyObject:
    case OpPhi:
    case OpSelect:
    case OpFunction:
    case OpFunctionParameter:
    case OpFunctionCall:
    case OpReturnValue: return true;
    default: return has_trait(opcode_of(module, id), TRAIT_DEBUG_INFO);
    }
}

static void keep_signature_whole(Members *members, InstId function) {
    const Module *module = members->module;
    FOR_EACH_OPERAND (type, module, inst_at(module, function_signature(module, function)))
        keep_whole(members, declared_type(module, type));
}

static void find_live_members(Members *members, InstId id) {
    const Module *module = members->module;
    if (ignores_members(module, id)) return;
    Path path;
    if (path_of(module, id, &path)) {
        for (uint32_t position = 0; position < path.length; position++) {
            uint32_t *entry = take_step(members, &path, position);
            if (entry) *entry = LIVE_MEMBER;
        }
        return;
    }
    keep_whole(members, type_id_of(module, id));
    FOR_EACH_OPERAND (value, module, inst_at(module, id)) {
        bool is_type = has_trait(opcode_of(module, value), TRAIT_DECLARES_TYPE);
        keep_whole(members, is_type ? declared_type(module, value) : type_id_of(module, value));
        if (opcode_of(module, value) == OpFunction) keep_signature_whole(members, value);
    }
}

/* Returns whether any member goes. One always stays, since drivers mishandle empty blocks. */
static bool renumber_members(uint32_t *entries, uint32_t count) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++)
        if (entries[i] != DEAD_MEMBER) entries[i] = ++kept;
    if (!kept && count) entries[0] = ++kept;
    return kept < count;
}

static void renumber_path(const Members *members, Path path) {
    Module *module = members->module;
    for (uint32_t position = 0; position < path.length; position++) {
        const uint32_t *entry = take_step(members, &path, position);
        if (!entry) continue;
        if (*entry == DEAD_MEMBER) {
            replace_inst(module, path.id, insert_composite(module, path.id));
            return;
        }
        if (path.is_chain)
            set_operand(
                module, path.id, FIRST_CHAIN_INDEX + position,
                make_splat(module, type_id_of(module, chain_index(module, path.id, position)), *entry - 1));
        else
            literals_of(inst_at(module, path.id))[position] = *entry - 1;
    }
}

static void drop_dead_operands(Module *module, InstId id, const uint32_t *entries) {
    InstForm form = form_of(module, id);
    InstVector kept = {0};
    for (uint32_t i = 0; i < form.operand_count; i++)
        if (entries[i] != DEAD_MEMBER) PUSH(module->scratch, kept, form.operands[i]);
    form.operands = kept.items;
    form.operand_count = kept.count;
    rewrite_inst(module, id, &form);
}

static void update_user(const Members *members, InstId id) {
    Module *module = members->module;
    Opcode opcode = opcode_of(module, id);
    const uint32_t *entries = members->of_type[type_id_of(module, id)];
    Path path;
    if (path_of(module, id, &path))
        renumber_path(members, path);
    else if (entries && (opcode == OpCompositeConstruct || opcode == OpConstantComposite ||
                         opcode == OpSpecConstantComposite))
        drop_dead_operands(module, id, entries);
}

static bool annotates_what_stays(const Module *module, InstId annotation, const void *entries) {
    return !annotates_member(opcode_of(module, annotation)) ||
           ((const uint32_t *)entries)[annotated_member(module, annotation)] != DEAD_MEMBER;
}

static bool annotates_what_exists(const Module *module, InstId declaration) {
    FOR_EACH_ANNOTATION (annotation, module, declaration)
        if (annotates_member(opcode_of(module, annotation)) &&
            annotated_member(module, annotation) >= operand_count(module, declaration))
            return false;
    return true;
}

static void update_struct(Module *module, InstId declaration, const uint32_t *entries) {
    filter_annotations(module, declaration, annotates_what_stays, entries);
    FOR_EACH_ANNOTATION (annotation, module, declaration)
        if (annotates_member(opcode_of(module, annotation)))
            *literals_of(inst_at(module, annotation)) = entries[annotated_member(module, annotation)] - 1;
    drop_dead_operands(module, declaration, entries);
    digest_type(module, declaration);
}

static Members list_members(Module *module) {
    Members members = {module, NEW_ZEROED(module->scratch, uint32_t *, module->types.count), new_map(module)};
    FOR_EACH (Type, type, module->types) {
        if (opcode_of(module, type.declaration) != OpTypeStruct) continue;
        if (!annotates_what_exists(module, type.declaration))
            fail(module->context, FAILURE_INVALID, "struct %%%u lacks a member that is named or decorated",
                 inst_at(module, type.declaration)->source_id);
        members.of_type[type_index] = NEW_ZEROED(module->scratch, uint32_t, type.length);
    }
    return members;
}

bool remove_dead_members(Module *module) {
    /* Another module, or an untyped pointer, may reach any member. */
    if (!module->is_structured || has_capability(module, CapabilityLinkage) ||
        has_capability(module, CapabilityUntypedPointersKHR))
        return false;
    Members members = list_members(module);
    InstVector all = all_instructions(module), shrinking = {0};
    FOR_EACH (InstId, id, all) find_live_members(&members, id);
    FOR_EACH (Type, type, module->types)
        if (members.of_type[type_index] && renumber_members(members.of_type[type_index], type.length))
            PUSH(module->scratch, shrinking, type.declaration);
    if (!shrinking.count) return false;
    FOR_EACH (InstId, id, all) update_user(&members, id);
    FOR_EACH (InstId, declaration, shrinking)
        update_struct(module, declaration, members.of_type[declared_type(module, declaration)]);
    return true;
}
