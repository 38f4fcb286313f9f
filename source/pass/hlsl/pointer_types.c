/* Gives each pointer the type that follows from what it points into. HLSL front ends pass any memory for a
 * Function parameter, so after inlining the storage class is wrong, and so are types that differ in layout.
 *
 *     %p = OpAccessChain %ptr_Function_S %buffer 0    ->    %p = OpAccessChain %ptr_Uniform_T %buffer 0
 *     %s = OpLoad %S %p                                     %s = a copy of OpLoad %T %p
 *
 * where T is S with offsets.
 *
 * One walk in block order carries each type from a pointer to its users. Preserves the CFG.
 */
#include "pass/pass.h"

/* Bounds the recursion over a type, and the code that one copy may become. */
enum { MAX_COPY_DEPTH = 32, MAX_COPIED_PARTS = 1 << 16 };

/* Do the two differ in nothing but the identity of their structs and arrays? */
static bool match_logically(const Module *module, TypeId a, TypeId b, uint32_t depth, uint32_t *budget) {
    if (a == b) return true;
    const Type *left = type_at(module, a), *right = type_at(module, b);
    if (!is_aggregate(left) || left->kind != right->kind || left->length != right->length || !left->length ||
        depth == MAX_COPY_DEPTH || *budget < left->length)
        return false;
    *budget -= left->length;
    for (uint32_t i = 0; i < left->length; i++)
        if (!match_logically(module, member_type(module, a, i), member_type(module, b, i), depth + 1, budget))
            return false;
    return true;
}

static bool needs_copy(const Module *module, TypeId from, TypeId to) {
    uint32_t budget = MAX_COPIED_PARTS;
    return from != to && match_logically(module, from, to, 0, &budget);
}

/* Member by member, even where OpCopyLogical exists: most members are never used, and go. */
static InstId build_copy_as(Builder *builder, InstId value, TypeId type) {
    Module *module = builder->module;
    if (type_id_of(module, value) == type) return value;
    uint32_t length = type_at(module, type)->length;
    InstId *parts = NEW_ARRAY(module->scratch, InstId, length);
    for (uint32_t i = 0; i < length; i++)
        parts[i] = build_copy_as(builder, build_extract(builder, value, &i, 1), member_type(module, type, i));
    return build_construct(builder, type, parts, length);
}

static bool retype_pointer(Module *module, InstId id, uint32_t storage, TypeId pointee) {
    const Type *type = type_of(module, id);
    if (!pointee || (type->storage == storage && type->element == pointee)) return false;
    set_type(module, id, pointer_type(module, storage, pointee));
    return true;
}

/* A copy, a select or a phi follows its inputs where they agree. */
static bool retype_choice(Module *module, InstId id) {
    if (type_of(module, id)->kind != TYPE_POINTER) return false;
    TypeId agreed = NO_TYPE;
    FOR_EACH_OPERAND (input, module, inst_at(module, id)) {
        if (type_of(module, input)->kind != TYPE_POINTER || is_undef(module, input) || input == id) continue;
        if (agreed && agreed != type_id_of(module, input)) return false;
        agreed = type_id_of(module, input);
    }
    return retype_pointer(module, id, type_at(module, agreed)->storage, type_at(module, agreed)->element);
}

static bool fix_load(Module *module, InstId load) {
    TypeId stored = pointee_of(module, load_pointer(module, load)), wanted = type_id_of(module, load);
    if (!needs_copy(module, stored, wanted)) return false;
    Builder builder = builder_before(module, load);
    InstForm form = form_of(module, load);
    form.type = stored;
    replace_inst(module, load, build_copy_as(&builder, build(&builder, &form), wanted));
    return true;
}

static bool fix_store(Module *module, InstId store) {
    InstId value = store_value(module, store);
    TypeId stored = pointee_of(module, store_pointer(module, store));
    if (!needs_copy(module, type_id_of(module, value), stored)) return false;
    Builder builder = builder_before(module, store);
    set_operand(module, store, STORE_VALUE, build_copy_as(&builder, value, stored));
    return true;
}

static bool fix_copy(Module *module, InstId copy) {
    InstId target = copy_target(module, copy), source = copy_source(module, copy);
    if (!needs_copy(module, pointee_of(module, source), pointee_of(module, target))) return false;
    Builder builder = builder_before(module, copy);
    build_store(&builder, target,
                build_copy_as(&builder, build_load(&builder, source), pointee_of(module, target)));
    remove_inst(module, copy);
    return true;
}

static bool fix_inst(Module *module, InstId id) {
    switch (opcode_of(module, id)) {
    case OpAccessChain:
    case OpInBoundsAccessChain:
        return retype_pointer(module, id, type_of(module, chain_base(module, id))->storage,
                              pointee_of_chain(module, id));
    case OpCopyObject:
    case OpSelect:
    case OpPhi: return retype_choice(module, id);
    case OpLoad: return fix_load(module, id);
    case OpStore: return fix_store(module, id);
    case OpCopyMemory: return fix_copy(module, id);
    default: return false;
    }
}

bool fix_pointer_types(Function *function) {
    bool changed = false;
    FOR_EACH_BLOCK (block, function)
        FOR_EACH_INST (id, function->module, block) changed |= fix_inst(function->module, id);
    return changed;
}
