/* Traces copies of resources and inputs back to where they came from, for the uses that need an address. This
 * is copy propagation for opaque types.
 *
 *     RWTexture2D local = image; InterlockedAdd(local[p], 1);    ->    InterlockedAdd(image[p], 1);
 *     Texture2D local[4] = textures; local[i].Load(p);           ->    textures[i].Load(p);
 *     float2 uv = input; EvaluateAttributeAtCentroid(uv);        ->    EvaluateAttributeAtCentroid(input);
 *
 * Such a use keeps its variable from being promoted. So an atomic or an interpolation is first made to take
 * the value, and an indexed array gets a variable of its own, stored just before. Promotion then shows where
 * the value came from, and tracing puts that address in its place.
 *
 * Preserves the CFG.
 */
#include "analysis/module/users.h"
#include "pass/pass.h"

/* These bound the recursion over a value's operands. */
enum { MAX_TRACE_DEPTH = 8, MAX_SWIZZLE_DEPTH = 4, MAX_REPEATED_INSTS = 16 };

static bool is_interpolation(Opcode opcode) {
    return opcode == GlslInterpolateAtCentroid || opcode == GlslInterpolateAtSample ||
           opcode == GlslInterpolateAtOffset;
}

static bool needs_address(Opcode opcode) { return opcode == OpImageTexelPointer || is_interpolation(opcode); }

bool load_addressed_resources(Function *function) {
    Module *module = function->module;
    bool changed = false;
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INST (id, module, block) {
            if (!needs_address(opcode_of(module, id))) continue;
            /* glslang already interpolates the value. */
            const Type *type = type_of(module, sole_operand(module, id));
            if (type->kind != TYPE_POINTER ||
                (type->storage != StorageClassFunction && type->storage != StorageClassPrivate))
                continue;
            Builder builder = builder_before(module, id);
            set_operand(module, id, SOLE_OPERAND, build_load(&builder, sole_operand(module, id)));
            changed = true;
        }
    }
    return changed;
}

static uint32_t constant_prefix(const Module *module, InstId chain) {
    uint32_t length = 0;
    while (length < chain_index_count(module, chain) &&
           is_constant(module, chain_index(module, chain, length)))
        length++;
    return length;
}

static bool isolate_indexed_load(Function *function, InstId load) {
    Module *module = function->module;
    InstId chain = load_pointer(module, load);
    if (!(type_of(module, load)->holds & HOLDS_HANDLE) || !is_access_chain(opcode_of(module, chain)) ||
        type_of(module, chain)->storage != StorageClassFunction)
        return false;
    uint32_t prefix = constant_prefix(module, chain), length = chain_index_count(module, chain);
    if (prefix == length) return false;
    const InstId *indexes = form_of(module, chain).operands + FIRST_CHAIN_INDEX;
    Builder builder = builder_before(module, load);
    InstId array =
        build_load(&builder, build_access_chain(&builder, chain_base(module, chain), indexes, prefix));
    InstId variable = add_variable(function, type_id_of(module, array));
    build_store(&builder, variable, array);
    build_as(&builder, chain, AS_ADDRESS);
    set_operand(module, load, LOAD_POINTER,
                build_access_chain(&builder, variable, indexes + prefix, length - prefix));
    return true;
}

bool isolate_indexed_resources(Function *function) {
    bool changed = false;
    FOR_EACH_BLOCK (block, function)
        FOR_EACH_INST (id, function->module, block)
            if (opcode_of(function->module, id) == OpLoad) changed |= isolate_indexed_load(function, id);
    return changed;
}

static bool never_changes(const Module *module, InstId pointer) {
    uint32_t storage = type_of(module, pointer)->storage;
    return storage == StorageClassUniformConstant || storage == StorageClassInput;
}

/* Is `part` a load through a chain like `model`, but for this last index? */
static bool loads_sibling(const Module *module, InstId part, InstId model, uint32_t index) {
    if (opcode_of(module, part) != OpLoad) return false;
    InstId chain = load_pointer(module, part);
    uint32_t count = operand_count(module, chain);
    uint64_t last;
    if (!is_access_chain(opcode_of(module, chain)) || count < 2 || count != operand_count(module, model))
        return false;
    for (uint32_t i = 0; i + 1 < count; i++)
        if (operand(module, chain, i) != operand(module, model, i)) return false;
    return scalar_constant(module, operand(module, chain, count - 1), &last) && last == index;
}

/* A composite that was copied element by element. */
static InstId address_of_elements(Builder *builder, InstId composite) {
    Module *module = builder->module;
    if (!constituent_count(module, composite) ||
        opcode_of(module, constituent(module, composite, 0)) != OpLoad)
        return NO_INST;
    InstId model = load_pointer(module, constituent(module, composite, 0));
    if (!never_changes(module, model)) return NO_INST;
    FOR_EACH_OPERAND (part, module, inst_at(module, composite))
        if (!loads_sibling(module, part, model, part_position)) return NO_INST;
    InstId whole = build_access_chain(builder, chain_base(module, model),
                                      form_of(module, model).operands + FIRST_CHAIN_INDEX,
                                      chain_index_count(module, model) - 1);
    TypeId pointee = pointee_of(module, whole);
    return pointee == type_id_of(module, composite) || is_array(type_at(module, pointee)) ? whole : NO_INST;
}

/* A pointer to memory that always holds this value, or NO_INST. */
static InstId address_of(Builder *builder, InstId value, uint32_t depth) {
    Module *module = builder->module;
    const Inst *inst = inst_at(module, value);
    if (depth == MAX_TRACE_DEPTH) return NO_INST;
    switch (inst->opcode) {
    case OpLoad:
        return never_changes(module, load_pointer(module, value)) ? load_pointer(module, value) : NO_INST;
    case OpCopyObject: return address_of(builder, sole_operand(module, value), depth + 1);
    case OpCompositeConstruct: return address_of_elements(builder, value);
    case OpCompositeExtract: {
        InstId whole = address_of(builder, extract_composite(module, value), depth + 1);
        return whole ? build_member_pointer(builder, whole, literals_of(inst), inst->literal_count) : NO_INST;
    }
    default: return NO_INST;
    }
}

/* The store of a variable whose other users all come later and only read it; else NO_INST. */
static InstId sole_store(Module *module, const Users *users, InstId variable) {
    InstVector all = users_through_chains(module, users, variable);
    InstId store = all.count ? all.items[0] : NO_INST;
    if (opcode_of(module, store) != OpStore || store_pointer(module, store) != variable) return NO_INST;
    FOR_EACH (InstId, user, all) {
        Opcode opcode = opcode_of(module, user);
        if (user == store) continue;
        if (opcode != OpLoad && !is_access_chain(opcode)) return NO_INST;
        if (!dominates(module, block_of(module, store), block_of(module, user))) return NO_INST;
    }
    return store;
}

static bool trace_variable(Module *module, const Users *users, InstId variable) {
    if (opcode_of(module, variable) != OpVariable ||
        !(type_at(module, pointee_of(module, variable))->holds & HOLDS_HANDLE))
        return false;
    InstId store = sole_store(module, users, variable);
    if (!store) return false;
    Builder builder = builder_before(module, store);
    InstId source = address_of(&builder, store_value(module, store), 0);
    if (!source) return false;
    remove_inst(module, store);
    replace_inst(module, variable, source);
    return true;
}

/* Interpolates `value` as `model` says, or answers NO_INST. A swizzle of inputs has no address, so the inputs
 * are interpolated, and the results are swizzled. */
static InstId build_interpolation(Builder *builder, InstId model, InstId value, uint32_t depth) {
    Module *module = builder->module;
    if (is_constant(module, value) || is_undef(module, value)) return value;
    InstId address = address_of(builder, value, 0), operands[MAX_LANES];
    InstForm form = form_of(module, address ? model : value);
    bool is_swizzle = form.opcode == OpVectorShuffle || form.opcode == OpCompositeConstruct ||
                      form.opcode == OpCompositeInsert;
    if ((!address && (!is_swizzle || depth == MAX_SWIZZLE_DEPTH)) || form.operand_count > MAX_LANES)
        return NO_INST;
    for (uint32_t i = 0; i < form.operand_count; i++) {
        operands[i] =
            address ? form.operands[i] : build_interpolation(builder, model, form.operands[i], depth + 1);
        if (!operands[i]) return NO_INST;
    }
    if (address) operands[SOLE_OPERAND] = address;
    form.operands = operands;
    form.type = type_id_of(module, value);
    return build(builder, &form);
}

static bool trace_addressed_value(Module *module, InstId id) {
    InstId value = sole_operand(module, id);
    if (type_of(module, value)->kind == TYPE_POINTER) return false;
    Builder builder = builder_before(module, id);
    if (is_interpolation(opcode_of(module, id))) {
        InstId interpolated = build_interpolation(&builder, id, value, 0);
        if (interpolated) replace_inst(module, id, interpolated);
        return interpolated != NO_INST;
    }
    InstId address = address_of(&builder, value, 0);
    if (address) set_operand(module, id, SOLE_OPERAND, address);
    return address != NO_INST;
}

static bool is_repeatable(const Module *module, InstId id) {
    if (opcode_of(module, id) != OpLoad) return opcode_of(module, id) != OpPhi && is_pure(module, id);
    InstId pointer = load_pointer(module, id);
    return (never_changes(module, pointer) ||
            type_of(module, pointer)->storage == StorageClassPushConstant) &&
           !(effects_of(module, id) & EFFECT_WRITES);
}

static bool reaches_phis_of(const Module *module, InstId value, BlockId block) {
    return block_of(module, value) != block && is_available_in(module, value, block);
}

/* Are the two computed alike, from values that the block has at its top? */
static bool are_congruent(const Module *module, InstId a, InstId b, BlockId block, uint32_t *budget) {
    if (reaches_phis_of(module, a, block) && a == b) return true;
    if (!*budget || !block_of(module, a) || !is_repeatable(module, a)) return false;
    --*budget;
    InstForm form = form_of(module, a), other = form_of(module, b);
    if (form.operand_count != other.operand_count || is_non_uniform(module, a) != is_non_uniform(module, b))
        return false;
    form.operands = other.operands;
    if (!has_form(module, b, &form)) return false;
    FOR_EACH_OPERAND (input, module, inst_at(module, a))
        if (!are_congruent(module, input, other.operands[input_position], block, budget)) return false;
    return true;
}

static InstId repeat_at(Builder *builder, InstId value) {
    Module *module = builder->module;
    if (reaches_phis_of(module, value, builder->block)) return value;
    InstId copy = copy_inst(module, value);
    FOR_EACH_OPERAND (input, module, inst_at(module, copy))
        set_operand(module, copy, input_position, repeat_at(builder, input));
    drop_wrap_promises(module, copy);
    insert_inst(module, copy, builder->block, builder->before);
    return copy;
}

/* Where every path finds the same resource, or none, it can be found after they meet. */
static bool trace_phi(Module *module, InstId phi) {
    InstId model = NO_INST;
    if (!(type_of(module, phi)->holds & HOLDS_HANDLE)) return false;
    FOR_EACH_OPERAND (input, module, inst_at(module, phi)) {
        if (input == phi || is_undef(module, input)) continue;
        if (!model) model = input;
        uint32_t budget = MAX_REPEATED_INSTS;
        if (!are_congruent(module, model, input, block_of(module, phi), &budget)) return false;
    }
    if (!model) return false;
    Builder builder = builder_after(module, phi);
    replace_inst(module, phi, repeat_at(&builder, model));
    return true;
}

bool trace_resources(Module *module) {
    Users users = find_users(module);
    bool changed = false;
    FOR_EACH_FUNCTION (function, module) {
        FOR_EACH (InstId, variable, function->variables) changed |= trace_variable(module, &users, variable);
        changed |= fix_pointer_types(function);
        FOR_EACH_BLOCK (block, function) {
            FOR_EACH_PHI (phi, module, block) changed |= trace_phi(module, phi);
            FOR_EACH_INST (id, module, block)
                if (needs_address(opcode_of(module, id))) changed |= trace_addressed_value(module, id);
        }
    }
    return changed;
}

/* The last step alone, for a front end that has had the copies promoted by passes of its own choice. */
bool trace_interpolants(Function *function) {
    Module *module = function->module;
    bool changed = false;
    FOR_EACH_BLOCK (block, function)
        FOR_EACH_INST (id, module, block)
            if (is_interpolation(opcode_of(module, id))) changed |= trace_addressed_value(module, id);
    return changed;
}
