#include "analysis/motion/motion.h"

#include "analysis/memory/alias_roots.h"
#include "analysis/motion/block_facts.h"
#include "support/bits.h"

/* Bounds the recursion over a handle's operands. Real chains are a few instructions long. */
enum { MAX_HANDLE_DEPTH = 8 };

/* ---- Invocations ---- */

bool is_tangled(const Module *module, InstId id) {
    if (effects_of(module, id) & EFFECT_CONVERGENT || type_of(module, id)->kind == TYPE_COOPERATIVE)
        return true;
    FOR_EACH_OPERAND (value, module, inst_at(module, id))
        if (type_of(module, value)->kind == TYPE_COOPERATIVE) return true;
    return false;
}

/* How many of the indexes below a variable must be uniform. */
static uint32_t count_uniform_steps(const Module *module, InstId variable) {
    uint32_t storage = variable_storage(module, variable), steps = 0;
    if (storage == StorageClassUniformConstant || storage == StorageClassPushConstant) return UINT32_MAX;
    for (const Type *type = type_at(module, pointee_of(module, variable)); is_array(type); steps++)
        type = type_at(module, type->element);
    return steps;
}

static bool names_a_binding(uint32_t storage) {
    return storage == StorageClassUniformConstant || storage == StorageClassUniform ||
           storage == StorageClassStorageBuffer || storage == StorageClassPushConstant ||
           storage == StorageClassImage;
}

static bool is_known_before_running(const Module *module, InstId value) {
    return has_trait(opcode_of(module, value), TRAIT_DECLARES_CONSTANT);
}

static bool has_run_time_choice_of_memory(const Module *module, InstId pointer) {
    if (!names_a_binding(type_of(module, pointer)->storage)) return false;
    /* The walk goes from the last index to the first. */
    uint32_t steps = 0, steps_to_first_choice = 0;
    for (; derives_pointer(opcode_of(module, pointer)); pointer = chain_base(module, pointer)) {
        for (uint32_t i = chain_index_count(module, pointer); i--;) {
            steps++;
            if (!is_known_before_running(module, chain_index(module, pointer, i)))
                steps_to_first_choice = steps;
        }
    }
    if (opcode_of(module, pointer) != OpVariable) return true;
    return steps_to_first_choice && steps - steps_to_first_choice < count_uniform_steps(module, pointer);
}

/* What cannot be traced to a variable may be any descriptor. */
static bool has_run_time_choice(const Module *module, InstId value, uint32_t depth) {
    if (type_of(module, value)->kind == TYPE_POINTER) return has_run_time_choice_of_memory(module, value);
    Opcode opcode = opcode_of(module, value);
    if (opcode == OpLoad) {
        InstId pointer = load_pointer(module, value);
        return type_of(module, pointer)->storage != StorageClassUniformConstant ||
               has_run_time_choice_of_memory(module, pointer);
    }
    if (depth == MAX_HANDLE_DEPTH ||
        (opcode != OpSampledImage && opcode != OpImage && opcode != OpCopyObject))
        return true;
    FOR_EACH_OPERAND (part, module, inst_at(module, value))
        if (has_run_time_choice(module, part, depth + 1)) return true;
    return false;
}

bool has_uniform_index(const Module *module, InstId value) {
    const Type *type = type_of(module, value);
    if (!(type->holds & HOLDS_HANDLE) || !module->is_structured) return false;
    bool is_push_constant = type->kind == TYPE_POINTER && type->storage == StorageClassPushConstant;
    return (is_push_constant || !is_non_uniform(module, value)) && has_run_time_choice(module, value, 0);
}

bool picks_descriptor(const Module *module, const Access *access) {
    uint32_t storage = type_of(module, access->root)->storage;
    if (!names_a_binding(storage) || storage == StorageClassPushConstant) return false;
    if (!(access->flags & ACCESS_VARIABLE)) return true;
    for (uint32_t i = 0; i < count_uniform_steps(module, access->root) && i < access->length; i++)
        if (access->path[i].base) return true;
    return false;
}

bool is_declared_uniform(const Module *module, InstId id) {
    return has_decoration(module, id, DecorationUniform) || has_decoration(module, id, DecorationUniformId);
}

/* An access chain counts too, although only the access has to be uniform: drivers fetch the descriptor there.
 */
bool depends_on_lanes(const Module *module, InstId id) {
    if (is_tangled(module, id) || is_declared_uniform(module, id)) return true;
    if (is_access_chain(opcode_of(module, id))) return has_uniform_index(module, id);
    FOR_EACH_OPERAND (value, module, inst_at(module, id))
        if (has_uniform_index(module, value)) return true;
    return false;
}

static bool holds_any(const Function *function, BlockId header, bool (*test)(const Module *, InstId)) {
    const Module *module = function->module;
    FOR_EACH_BLOCK_IN (block, function, header)
        SCAN_INSTS (id, module, block)
            if (id != terminator_of(module, block) && test(module, id)) return true;
    return false;
}

bool holds_tangled(const Function *function, BlockId header) {
    return holds_any(function, header, is_tangled);
}

bool holds_lane_dependent(const Function *function, BlockId header) {
    return holds_any(function, header, depends_on_lanes);
}

bool reads_quad(const Module *module, InstId id) {
    return effects_of(module, id) & EFFECT_DERIVATIVE || opcode_of(module, id) == OpFunctionCall;
}

/* ---- Speculation ---- */

static bool is_in_bounds(const Module *module, const Access *access, uint32_t length) {
    TypeId type = pointee_of(module, access->root);
    for (uint32_t i = 0; i < length; i++) {
        PathStep step = access->path[i];
        if (step.base || (uint32_t)step.offset >= type_at(module, type)->length) return false;
        type = member_type(module, type, (uint32_t)step.offset);
    }
    return true;
}

bool is_dereferenceable(Aliases *aliases, const Access *access, uint32_t length, BlockId block) {
    const Module *module = aliases->module;
    if ((access->flags & (ACCESS_VARIABLE | ACCESS_VAGUE)) != ACCESS_VARIABLE ||
        !is_in_bounds(module, access, length))
        return false;
    switch (variable_storage(module, access->root)) {
    case StorageClassFunction:
    case StorageClassPrivate:
    case StorageClassInput:
    case StorageClassPushConstant: return true;
    /* To load a handle is no access through it. */
    case StorageClassUniformConstant: return !length;
    case StorageClassUniform:
        return is_single_uniform_buffer(module, access) && is_read_as_far(aliases, access, length, block);
    default: return false;
    }
}

static bool can_speculate_load(Aliases *aliases, InstId load, BlockId block) {
    Access access;
    find_access(aliases, load_pointer(aliases->module, load), &access);
    return is_plain_access(aliases->module, load, &access) &&
           is_dereferenceable(aliases, &access, access.length, block);
}

/* Neither by zero, nor the least integer by minus one. */
static bool divides_safely(const Module *module, InstId id) {
    uint64_t lanes[MAX_LANES];
    const Type *type = type_of(module, id);
    if (!constant_lanes(module, right_operand(module, id), lanes)) return false;
    for (uint32_t i = 0; i < type->lanes; i++)
        if (!lanes[i] || lanes[i] == width_mask(type->width)) return false;
    return true;
}

bool can_run_anywhere(const Module *module, InstId id) {
    if (depends_on_lanes(module, id)) return false;
    switch (opcode_of(module, id)) {
    case OpPhi: return false;
    case OpUDiv:
    case OpSDiv:
    case OpUMod:
    case OpSRem:
    case OpSMod: return divides_safely(module, id);
    default: return is_pure(module, id) && !(effects_of(module, id) & EFFECT_UNDEFINED_BEHAVIOUR);
    }
}

bool can_speculate(Aliases *aliases, InstId id, BlockId block) {
    const Module *module = aliases->module;
    if (opcode_of(module, id) != OpLoad) return can_run_anywhere(module, id);
    return !depends_on_lanes(module, id) && can_speculate_load(aliases, id, block);
}

/* ---- Speculation where descriptors are known to be bound ---- */

bool needs_safe_index(const Module *module, TypeId composite, PathStep step) {
    return step.base || (step.offset && (uint32_t)step.offset >= type_at(module, composite)->length);
}

/* Has it a variable for a root, and constants within bounds for the steps that choose the descriptor? */
static bool has_fixed_descriptor(const Module *module, const Access *access) {
    if ((access->flags & (ACCESS_VARIABLE | ACCESS_VAGUE)) != ACCESS_VARIABLE) return false;
    bool is_handle = variable_storage(module, access->root) == StorageClassUniformConstant;
    uint32_t steps = is_handle ? access->length : access->descriptor_steps;
    return steps <= access->length && is_in_bounds(module, access, steps);
}

static bool loads_from_bound_memory(Aliases *aliases, InstId load) {
    const Module *module = aliases->module;
    Access access;
    find_access(aliases, load_pointer(module, load), &access);
    if (!is_read_only(&access) || !is_plain_access(module, load, &access) ||
        !has_fixed_descriptor(module, &access))
        return false;
    uint32_t storage = variable_storage(module, access.root);
    return storage == StorageClassUniformConstant || storage == StorageClassUniform ||
           storage == StorageClassStorageBuffer;
}

/* With an offset, the texel at zero may not exist. */
static bool fetches_from_bound_image(Aliases *aliases, InstId fetch) {
    enum {
        PLAIN_OPERANDS = ImageOperandsLodMask | ImageOperandsSampleMask | ImageOperandsSignExtendMask |
                         ImageOperandsZeroExtendMask
    };
    const Module *module = aliases->module;
    if (inst_at(module, fetch)->literal_count && literal(module, fetch, 0) & ~(uint32_t)PLAIN_OPERANDS)
        return false;
    InstId image = fetched_image(module, fetch);
    if (opcode_of(module, image) == OpImage) image = sole_operand(module, image);
    if (opcode_of(module, image) == OpSampledImage) image = left_operand(module, image);
    return opcode_of(module, image) == OpLoad && loads_from_bound_memory(aliases, image);
}

bool can_speculate_at_safe_index(Aliases *aliases, InstId id) {
    const Module *module = aliases->module;
    if (!module->settings.assume_bound_descriptors || depends_on_lanes(module, id)) return false;
    if (opcode_of(module, id) == OpImageFetch) return fetches_from_bound_image(aliases, id);
    return opcode_of(module, id) == OpLoad && loads_from_bound_memory(aliases, id);
}

/* ---- Order ---- */

bool is_order_free(Aliases *aliases, InstId id) {
    const Module *module = aliases->module;
    if (opcode_of(module, id) == OpPhi || is_tangled(module, id)) return false;
    if (opcode_of(module, id) != OpLoad) return is_pure(module, id);
    Access access;
    find_access(aliases, load_pointer(module, id), &access);
    return is_read_only(&access) && is_plain_access(module, id, &access);
}

bool crosses_clock(Function *function, BlockId first, BlockId last) {
    return may_read_clock(function->module) && has_clock_between(function, first, last);
}

static const char *obstacle_in(Aliases *aliases, InstId id) {
    const Module *module = aliases->module;
    if (is_tangled(module, id)) return "it has a barrier, a call or a convergent operation";
    Opcode opcode = opcode_of(module, id);
    if (is_pure(module, id) || is_terminator(opcode)) return NULL;
    if (opcode == OpIsHelperInvocationEXT) return "it asks whether it is a helper invocation";
    if (opcode == OpLoad || opcode == OpStore) {
        Access access;
        find_access(aliases, accessed_pointer(module, id), &access);
        if (is_plain_access(module, id, &access)) return NULL;
    }
    return "it has an atomic, volatile or image access";
}

const char *obstacle_to_reordering(Aliases *aliases, const BlockVector *blocks) {
    FOR_EACH (BlockId, block, *blocks) {
        SCAN_INSTS (id, aliases->module, block) {
            const char *obstacle = obstacle_in(aliases, id);
            if (obstacle) return obstacle;
        }
    }
    return NULL;
}
