/* Moves a module from the memory model GLSL450 to Vulkan's, where each access says what a variable said.
 *
 *     OpDecorate %b Coherent; OpLoad %b    ->    OpLoad %b MakePointerVisible|NonPrivatePointer QueueFamily
 *
 * A forward data-flow analysis carries Coherent and Volatile from the declarations to every pointer and image
 * that may come from them, across calls too. Device scope becomes QueueFamily, which is what it meant, and a
 * barrier in a tessellation control shader names the outputs that it synchronized silently.
 */
#include "analysis/memory/alias.h"
#include "analysis/module/entry_points.h"
#include "analysis/module/users.h"
#include "pass/lower/plain_accesses.h"
#include "pass/pass.h"
#include "support/bits.h"

enum { COHERENT = 1 << 0, VOLATILE = 1 << 1 };

typedef struct Upgrade {
    Module *module;
    IdMap *qualifiers; /* of a pointer or an image; of a type, those of its members at any depth */
    InstVector worklist;
} Upgrade;

/* ---- Which pointers and images are coherent or volatile ---- */

static uint32_t qualifier_of(const Module *module, InstId annotation) {
    if (is_name(opcode_of(module, annotation))) return 0;
    uint32_t decoration = decoration_kind(module, annotation);
    return decoration == DecorationCoherent ? COHERENT : decoration == DecorationVolatile ? VOLATILE : 0;
}

static uint32_t qualifiers_within(const Upgrade *upgrade, TypeId type) {
    return map_get(upgrade->qualifiers, type_at(upgrade->module, type)->declaration);
}

static void qualify_types(Upgrade *upgrade) {
    Module *module = upgrade->module;
    FOR_EACH (Type, type, module->types) {
        if (type.kind != TYPE_STRUCT && !is_array(&type)) continue;
        uint32_t qualifiers = 0;
        FOR_EACH_ANNOTATION (annotation, module, type.declaration)
            qualifiers |= qualifier_of(module, annotation);
        FOR_EACH_OPERAND (part, module, inst_at(module, type.declaration))
            qualifiers |= map_get(upgrade->qualifiers, part);
        map_set(upgrade->qualifiers, type.declaration, qualifiers);
    }
}

static uint32_t qualifiers_on_path(const Module *module, InstId chain) {
    TypeId type = pointee_of(module, chain_base(module, chain));
    uint32_t qualifiers = 0;
    for (uint32_t i = first_index_of(opcode_of(module, chain)); i < operand_count(module, chain); i++) {
        InstId declaration = type_at(module, type)->declaration;
        uint64_t member = 0;
        if (type_at(module, type)->kind == TYPE_STRUCT) {
            scalar_constant(module, operand(module, chain, i), &member);
            if (find_member_decoration(module, declaration, (uint32_t)member, DecorationCoherent))
                qualifiers |= COHERENT;
            if (find_member_decoration(module, declaration, (uint32_t)member, DecorationVolatile))
                qualifiers |= VOLATILE;
        }
        type = member_type(module, type, member);
    }
    return qualifiers;
}

static bool can_be_qualified(const Module *module, InstId id) {
    return type_of(module, id)->holds & (HOLDS_HANDLE | HOLDS_POINTER);
}

static void qualify(Upgrade *upgrade, InstId id, uint32_t qualifiers) {
    uint32_t known = map_get(upgrade->qualifiers, id);
    if (!(qualifiers & ~known) || !can_be_qualified(upgrade->module, id)) return;
    map_set(upgrade->qualifiers, id, known | qualifiers);
    PUSH(upgrade->module->scratch, upgrade->worklist, id);
}

static void qualify_source(Upgrade *upgrade, InstId id) {
    Module *module = upgrade->module;
    if (!can_be_qualified(module, id)) return;
    FOR_EACH_ANNOTATION (annotation, module, id) qualify(upgrade, id, qualifier_of(module, annotation));
    if (first_index_of(opcode_of(module, id)) && pointee_of(module, id))
        qualify(upgrade, id, qualifiers_on_path(module, id));
    /* An untyped variable or chain names its type. */
    FOR_EACH_OPERAND (named, module, inst_at(module, id))
        if (has_trait(opcode_of(module, named), TRAIT_DECLARES_TYPE))
            qualify(upgrade, id, map_get(upgrade->qualifiers, named));
}

/* What a function returns qualifies its declaration, and so its calls. */
static void qualify_user(Upgrade *upgrade, InstId user, InstId value, const IdMap *returns_from) {
    Module *module = upgrade->module;
    uint32_t qualifiers = map_get(upgrade->qualifiers, value);
    Opcode opcode = opcode_of(module, user);
    if (opcode == OpFunctionCall && value != call_target(module, user)) {
        FOR_EACH (InstId, parameter, callee_of(module, user)->parameters)
            if (call_argument(module, user, parameter_index) == value)
                qualify(upgrade, parameter, qualifiers);
    } else if (opcode == OpReturnValue) {
        qualify(upgrade, map_get(returns_from, user), qualifiers);
    } else if (opcode == OpStore && store_value(module, user) == value) {
        qualify(upgrade, root_of(module, store_pointer(module, user)), qualifiers);
    } else {
        qualify(upgrade, user, qualifiers);
    }
}

static void find_qualifiers(Upgrade *upgrade, InstVector all) {
    Module *module = upgrade->module;
    qualify_types(upgrade);
    FOR_EACH (InstId, id, all) qualify_source(upgrade, id);
    Users users = find_users(module);
    IdMap *returns_from = new_map(module);
    FOR_EACH_FUNCTION (function, module)
        FOR_EACH_BLOCK (block, function)
            map_set(returns_from, terminator_of(module, block), function->declaration);
    while (upgrade->worklist.count) {
        InstId value = POP(upgrade->worklist);
        InstVector list = users_of(&users, value);
        FOR_EACH (InstId, user, list) qualify_user(upgrade, user, value, returns_from);
    }
}

/* Those that matter to an access through the pointer. Loading an image does not touch its texels. */
static uint32_t qualifiers_of_access(const Upgrade *upgrade, InstId pointer) {
    const Type *type = type_of(upgrade->module, pointer);
    uint32_t qualifiers = map_get(upgrade->qualifiers, pointer) | qualifiers_within(upgrade, type->element);
    switch (type->storage) {
    case StorageClassWorkgroup: return qualifiers | COHERENT;
    case StorageClassUniform:
    case StorageClassStorageBuffer:
    case StorageClassPhysicalStorageBuffer:
    case StorageClassImage: return qualifiers;
    case StorageClassUniformConstant: return 0;
    default: return type_at(upgrade->module, type->element)->holds & HOLDS_HANDLE ? 0 : qualifiers & VOLATILE;
    }
}

/* ---- Accesses ---- */

/* Sets bits of the instruction's mask. The scope, if any, goes before its last `ids_after` operands. */
static void extend_mask(Module *module, InstId id, uint32_t bits, InstId scope, uint32_t ids_after) {
    if (!bits) return;
    InstForm form = form_of(module, id);
    uint32_t literals[] = {bits | memory_access_mask(module, id),
                           form.literal_count > 1 ? form.literals[1] : 0};
    form.literals = literals;
    form.literal_count += !form.literal_count;
    InstVector operands = {0};
    for (uint32_t i = 0; i <= form.operand_count; i++) {
        if (scope && i + ids_after == form.operand_count) PUSH(module->scratch, operands, scope);
        if (i < form.operand_count) PUSH(module->scratch, operands, form.operands[i]);
    }
    form.operands = operands.items;
    form.operand_count = operands.count;
    rewrite_inst(module, id, &form);
}

static void upgrade_access(const Upgrade *upgrade, InstId id, uint32_t direction) {
    Module *module = upgrade->module;
    InstId pointer = accessed_pointer(module, id), scope = NO_INST;
    uint32_t qualifiers = qualifiers_of_access(upgrade, pointer);
    uint32_t bits = qualifiers & VOLATILE ? MemoryAccessVolatileMask : 0;
    if (qualifiers & COHERENT) {
        bool is_shared = type_of(module, pointer)->storage == StorageClassWorkgroup;
        bits |= direction | MemoryAccessNonPrivatePointerMask;
        scope = make_uint(module, is_shared ? ScopeWorkgroup : ScopeQueueFamily);
    }
    uint32_t later = MemoryAccessAliasScopeINTELMaskMask | MemoryAccessNoAliasINTELMaskMask;
    extend_mask(module, id, bits, scope, count_ones(memory_access_mask(module, id) & later));
}

static void upgrade_texel_access(const Upgrade *upgrade, InstId id, uint32_t direction) {
    Module *module = upgrade->module;
    uint32_t qualifiers = map_get(upgrade->qualifiers, left_operand(module, id));
    uint32_t bits = qualifiers & VOLATILE ? ImageOperandsVolatileTexelMask : 0;
    if (qualifiers & COHERENT) bits |= direction | ImageOperandsNonPrivateTexelMask;
    extend_mask(module, id, bits, qualifiers & COHERENT ? make_uint(module, ScopeQueueFamily) : NO_INST, 0);
}

static void upgrade_copy(const Upgrade *upgrade, InstId copy) {
    Module *module = upgrade->module;
    if (!qualifiers_of_access(upgrade, copy_target(module, copy)) &&
        !qualifiers_of_access(upgrade, copy_source(module, copy)))
        return;
    if (opcode_of(module, copy) == OpCopyMemorySized)
        fail(module->context, FAILURE_MISFIT,
             "cannot upgrade an OpCopyMemorySized of coherent or volatile memory");
    InstId store = split_copy(module, copy);
    upgrade_access(upgrade, store_value(module, store), MemoryAccessMakePointerVisibleMask);
    upgrade_access(upgrade, store, MemoryAccessMakePointerAvailableMask);
}

/* ---- Atomics and barriers. In each, the memory scope is followed by the semantics. ---- */

enum { ATOMIC_SCOPE = 1, CONTROL_BARRIER_SCOPE = 1, MEMORY_BARRIER_SCOPE = 0 };

static void upgrade_scope(Module *module, InstId id, uint32_t position) {
    uint64_t scope;
    if (scalar_constant(module, operand(module, id, position), &scope) && scope == ScopeDevice)
        set_operand(module, id, position, make_uint(module, ScopeQueueFamily));
}

/* Vulkan has no sequential consistency, and has always read it as `strongest`. Its model forbids naming
 * storage classes where nothing is ordered. */
static void upgrade_semantics(Module *module, InstId id, uint32_t position, uint32_t strongest,
                              uint32_t added) {
    InstId old = operand(module, id, position);
    uint64_t bits;
    if (!scalar_constant(module, old, &bits)) return;
    if (bits & MemorySemanticsSequentiallyConsistentMask)
        bits ^= MemorySemanticsSequentiallyConsistentMask ^ strongest;
    if (!(bits &
          (MemorySemanticsAcquireMask | MemorySemanticsReleaseMask | MemorySemanticsAcquireReleaseMask)))
        bits = 0;
    set_operand(module, id, position, make_splat(module, type_id_of(module, old), bits | added));
}

static bool is_atomic(Opcode opcode) {
    return (opcode >= OpAtomicLoad && opcode <= OpAtomicXor) || opcode == OpAtomicFAddEXT ||
           opcode == OpAtomicFMinEXT || opcode == OpAtomicFMaxEXT;
}

static void upgrade_atomic(const Upgrade *upgrade, InstId id) {
    Module *module = upgrade->module;
    Opcode opcode = opcode_of(module, id);
    bool is_volatile = qualifiers_of_access(upgrade, accessed_pointer(module, id)) & VOLATILE;
    uint32_t added = is_volatile ? MemorySemanticsVolatileMask : 0;
    uint32_t strongest = opcode == OpAtomicLoad    ? MemorySemanticsAcquireMask
                         : opcode == OpAtomicStore ? MemorySemanticsReleaseMask
                                                   : MemorySemanticsAcquireReleaseMask;
    upgrade_scope(module, id, ATOMIC_SCOPE);
    upgrade_semantics(module, id, ATOMIC_SCOPE + 1, strongest, added);
    if (opcode == OpAtomicCompareExchange || opcode == OpAtomicCompareExchangeWeak)
        upgrade_semantics(module, id, ATOMIC_SCOPE + 2, MemorySemanticsAcquireMask, added);
}

static void upgrade_barrier(Module *module, InstId id, uint32_t scope_position) {
    upgrade_scope(module, id, scope_position);
    upgrade_semantics(module, id, scope_position + 1, MemorySemanticsAcquireReleaseMask, 0);
}

static void synchronize_outputs(Module *module, InstId barrier) {
    uint64_t scope, semantics;
    if (!scalar_constant(module, operand(module, barrier, CONTROL_BARRIER_SCOPE), &scope) ||
        !scalar_constant(module, operand(module, barrier, CONTROL_BARRIER_SCOPE + 1), &semantics))
        return;
    if (scope == ScopeInvocation || scope == ScopeSubgroup)
        set_operand(module, barrier, CONTROL_BARRIER_SCOPE, make_uint(module, ScopeWorkgroup));
    semantics &= ~(uint64_t)(MemorySemanticsAcquireMask | MemorySemanticsReleaseMask);
    semantics |= MemorySemanticsAcquireReleaseMask | MemorySemanticsOutputMemoryMask;
    set_operand(module, barrier, CONTROL_BARRIER_SCOPE + 1, make_uint(module, (uint32_t)semantics));
}

static void upgrade_patch_barriers(Module *module, InstId entry_point) {
    FunctionVector functions = call_tree(module, entry_point);
    FOR_EACH (Function *, function, functions)
        FOR_EACH_BLOCK (block, function)
            FOR_EACH_INST (id, module, block)
                if (opcode_of(module, id) == OpControlBarrier) synchronize_outputs(module, id);
}

/* ---- The pass ---- */

static void upgrade_inst(const Upgrade *upgrade, InstId id) {
    Module *module = upgrade->module;
    Opcode opcode = opcode_of(module, id);
    switch (opcode) {
    case OpLoad:
    case OpCooperativeMatrixLoadNV: upgrade_access(upgrade, id, MemoryAccessMakePointerVisibleMask); break;
    case OpStore:
    case OpCooperativeMatrixStoreNV: upgrade_access(upgrade, id, MemoryAccessMakePointerAvailableMask); break;
    case OpImageRead:
    case OpImageSparseRead: upgrade_texel_access(upgrade, id, ImageOperandsMakeTexelVisibleMask); break;
    case OpImageWrite: upgrade_texel_access(upgrade, id, ImageOperandsMakeTexelAvailableMask); break;
    case OpCopyMemory:
    case OpCopyMemorySized: upgrade_copy(upgrade, id); break;
    case OpControlBarrier: upgrade_barrier(module, id, CONTROL_BARRIER_SCOPE); break;
    case OpMemoryBarrier: upgrade_barrier(module, id, MEMORY_BARRIER_SCOPE); break;
    default:
        if (is_atomic(opcode))
            upgrade_atomic(upgrade, id);
        else if (has_output_pointer(opcode) && qualifiers_of_access(upgrade, right_operand(module, id)))
            upgrade_access(upgrade, split_output(module, id), MemoryAccessMakePointerAvailableMask);
    }
}

static bool is_no_qualifier(const Module *module, InstId annotation, const void *unused) {
    (void)unused;
    return !qualifier_of(module, annotation);
}

static void declare_vulkan_model(Module *module) {
    enum { MEMORY_MODEL = 1 };
    module->memory_model = MemoryModelVulkan;
    FOR_EACH (InstId, id, module->sections[SECTION_MEMORY_MODEL])
        if (opcode_of(module, id) == OpMemoryModel)
            literals_of(inst_at(module, id))[MEMORY_MODEL] = MemoryModelVulkan;
    add_capability(module, CapabilityVulkanMemoryModel);
    if (module->version < SPIRV_VERSION(1, 5)) add_extension(module, "SPV_KHR_vulkan_memory_model");
    require_version(module, SPIRV_VERSION(1, 3));
}

bool upgrade_memory_model(Module *module) {
    if (module->memory_model != MemoryModelGLSL450) return false;
    Upgrade upgrade = {module, new_map(module), {0}};
    InstVector all = all_instructions(module), entries = entry_points(module);
    find_qualifiers(&upgrade, all);
    FOR_EACH (InstId, id, all) {
        if (block_of(module, id)) upgrade_inst(&upgrade, id);
        if (has_other_decorations(module, id)) filter_annotations(module, id, is_no_qualifier, NULL);
    }
    FOR_EACH (InstId, entry_point, entries)
        if (execution_model(module, entry_point) == ExecutionModelTessellationControl)
            upgrade_patch_barriers(module, entry_point);
    declare_vulkan_model(module);
    return true;
}
