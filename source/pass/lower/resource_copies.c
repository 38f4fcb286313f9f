/* Traces copies of resources and inputs back to where they came from, for the uses that need an address.
 *
 *     RWTexture2D local = image; InterlockedAdd(local[p], 1);    ->    InterlockedAdd(image[p], 1);
 *     Texture2D local[4] = textures; local[i].Load(p);           ->    textures[i].Load(p);
 *     float2 uv = input; EvaluateAttributeAtCentroid(uv);        ->    EvaluateAttributeAtCentroid(input);
 *
 * Such a use keeps its variable from being promoted. So it is first isolated: it gets a variable of its own,
 * stored just before it. Promotion then shows what that holds, and tracing puts the source in its place.
 */
#include "pass/lower/lower_passes.h"
#include "pass/lower/survey.h"

/* Bounds the recursion over a value's operands. */
enum { MAX_TRACE_DEPTH = 8 };

static bool is_interpolation(Opcode opcode) {
    return opcode == GlslInterpolateAtCentroid || opcode == GlslInterpolateAtSample ||
           opcode == GlslInterpolateAtOffset;
}

static bool needs_address(Opcode opcode) { return opcode == OpImageTexelPointer || is_interpolation(opcode); }

static InstId build_variable_holding(Function *function, Builder *builder, InstId value) {
    InstId variable = add_variable(function, type_id_of(builder->module, value));
    build_store(builder, variable, value);
    return variable;
}

bool isolate_addressed_resources(Function *function) {
    Module *module = function->module;
    bool changed = false;
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INST (id, module, block) {
            if (!needs_address(opcode_of(module, id))) continue;
            InstId subject = sole_operand(module, id);
            Builder builder = builder_before(module, id);
            /* glslang interpolates the value itself. */
            if (type_of(module, subject)->kind == TYPE_POINTER) {
                if (type_of(module, subject)->storage != StorageClassFunction) continue;
                subject = build_load(&builder, subject);
            }
            set_operand(module, id, SOLE_OPERAND, build_variable_holding(function, &builder, subject));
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
    InstId variable = build_variable_holding(function, &builder, array);
    builder.flags = inst_at(module, chain)->flags & INST_NON_UNIFORM;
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
    bool is_wanted = type_at(module, pointee_of(module, variable))->holds & HOLDS_HANDLE;
    FOR_EACH (InstId, user, all) {
        Opcode opcode = opcode_of(module, user);
        if (user == store) continue;
        if (opcode != OpLoad && !is_access_chain(opcode) && !needs_address(opcode)) return NO_INST;
        if (!dominates(module, block_of(module, store), block_of(module, user))) return NO_INST;
        is_wanted |= needs_address(opcode);
    }
    return is_wanted ? store : NO_INST;
}

/* A swizzle of an input has no address: the whole input is interpolated, and the result is swizzled. */
static bool interpolate_before_swizzle(Module *module, InstId store, InstVector users) {
    InstId swizzle = store_value(module, store), use = LAST(users);
    if (opcode_of(module, swizzle) != OpVectorShuffle || users.count != 2 ||
        !is_interpolation(opcode_of(module, use)))
        return false;
    Builder builder = builder_before(module, use);
    InstId sides[2];
    for (uint32_t side = 0; side < 2; side++) {
        InstId vector = operand(module, swizzle, side), address = address_of(&builder, vector, 0);
        if (!address && block_of(module, vector)) return false;
        sides[side] = vector;
        if (!address) continue;
        InstForm form = form_of(module, use);
        form.type = type_id_of(module, vector);
        sides[side] = build(&builder, &form);
        set_operand(module, sides[side], SOLE_OPERAND, address);
    }
    const Inst *lanes = inst_at(module, swizzle);
    replace_inst(module, use,
                 build_shuffle(&builder, sides[0], sides[1], literals_of(lanes), lanes->literal_count));
    return true;
}

static bool trace_variable(Module *module, const Users *users, InstId variable) {
    InstId store = sole_store(module, users, variable);
    if (!store) return false;
    Builder builder = builder_before(module, store);
    InstId source = address_of(&builder, store_value(module, store), 0);
    if (!source) return interpolate_before_swizzle(module, store, users_of(users, variable));
    remove_inst(module, store);
    replace_inst(module, variable, source);
    return true;
}

/* Where every path loads the same resource, or none, it can be loaded after they meet. */
static bool trace_phi(Module *module, InstId phi) {
    InstId source = NO_INST;
    if (!(type_of(module, phi)->holds & HOLDS_HANDLE)) return false;
    FOR_EACH_OPERAND (input, module, inst_at(module, phi)) {
        if (input == phi || is_undef(module, input)) continue;
        if (opcode_of(module, input) != OpLoad || (source && source != load_pointer(module, input)))
            return false;
        source = load_pointer(module, input);
    }
    if (!source || block_of(module, source) || !never_changes(module, source)) return false;
    Builder builder = builder_after(module, phi);
    replace_inst(module, phi, build_load(&builder, source));
    return true;
}

bool trace_resources(Module *module) {
    Users users = find_users(module);
    bool changed = false;
    FOR_EACH_FUNCTION (function, module) {
        FOR_EACH_BLOCK (block, function)
            FOR_EACH_PHI (phi, module, block) changed |= trace_phi(module, phi);
        FOR_EACH (InstId, variable, function->variables)
            if (opcode_of(module, variable) == OpVariable)
                changed |= trace_variable(module, &users, variable);
        changed |= fix_pointer_types(function);
    }
    return changed;
}
