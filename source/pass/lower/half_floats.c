/* Computes in 16-bit floats what is decorated RelaxedPrecision, and removes that decoration.
 *
 *     mediump float z = x * y;    ->    float16_t z = float16_t(x) * float16_t(y);
 *
 * First the types change in place: those of local and private variables, by their own decoration and those of
 * their members; those of relaxed operations; and those of the phis, shuffles and the like that only pass on
 * halves or relaxed texels. Then each operand of a wrong width is converted, once, just after its definition.
 * Interfaces, signatures and image operations keep their types. Preserves the CFG.
 */
#include "analysis/constant/float_bits.h"
#include "analysis/module/users.h"
#include "pass/lower/precision.h"
#include "pass/pass.h"

/* These bound the recursion over a type, and the code that converting one aggregate becomes. */
enum { MAX_HALVED_DEPTH = 16, MAX_CONVERTED_PARTS = 256 };

typedef struct Halver {
    Module *module;
    IdMap *half_types[2]; /* by whether all of the type is relaxed */
    IdMap *wide_types;    /* from a value whose type has changed to the one that it had */
    IdMap *takes_halves;  /* the instructions that want their float operands in 16 bits */
    Function *function;
    IdMap *conversions; /* in that function: from a value to itself in the other width */
} Halver;

/* ---- Types ---- */

static bool is_not_about_precision(const Module *module, InstId annotation, const void *unused) {
    (void)unused;
    return is_name(opcode_of(module, annotation)) ||
           decoration_kind(module, annotation) != DecorationRelaxedPrecision;
}

static TypeId half_type(Halver *halver, TypeId type, bool relaxed, uint32_t depth);

static TypeId half_struct(Halver *halver, TypeId type, uint32_t depth) {
    Module *module = halver->module;
    uint32_t count = type_at(module, type)->length;
    TypeId *members = NEW_ARRAY(module->scratch, TypeId, count);
    for (uint32_t i = 0; i < count; i++) {
        bool relaxed =
            find_member_decoration(module, type_at(module, type)->declaration, i, DecorationRelaxedPrecision);
        members[i] = half_type(halver, member_type(module, type, i), relaxed, depth + 1);
    }
    TypeId half = with_members(module, type, members, count);
    if (half != type)
        filter_annotations(module, type_at(module, half)->declaration, is_not_about_precision, NULL);
    return half;
}

/* The members of a struct have their own precision, whatever that of the variable. */
static TypeId half_type(Halver *halver, TypeId type, bool relaxed, uint32_t depth) {
    Module *module = halver->module;
    Type digest = *type_at(module, type);
    relaxed &= digest.kind != TYPE_STRUCT;
    TypeId half = map_get(halver->half_types[relaxed], type);
    if (half) return half;
    if (depth == MAX_HALVED_DEPTH || !(is_aggregate(&digest) || (relaxed && is_single_precision(&digest))))
        return type;
    if (digest.kind == TYPE_FLOAT) {
        add_capability(module, CapabilityFloat16);
        half = float_type(module, 16);
    } else if (digest.kind == TYPE_STRUCT) {
        half = half_struct(halver, type, depth);
    } else {
        half = with_element(module, type, half_type(halver, digest.element, relaxed, depth + 1));
    }
    map_set(halver->half_types[relaxed], type, half);
    return half;
}

static void change_type(Halver *halver, InstId id, TypeId type) {
    if (type == type_id_of(halver->module, id)) return;
    map_set(halver->wide_types, id, type_id_of(halver->module, id));
    set_type(halver->module, id, type);
}

/* ---- Variables ---- */

static bool is_small(const Module *module, TypeId type, uint32_t *budget) {
    const Type *digest = type_at(module, type);
    if (!is_aggregate(digest)) return true;
    if (!digest->length || digest->length > *budget) return false;
    *budget -= digest->length;
    for (uint32_t i = 0; i < digest->length; i++)
        if (!is_small(module, member_type(module, type, i), budget)) return false;
    return true;
}

static bool can_follow_new_type(const Module *module, InstId user) {
    Opcode opcode = opcode_of(module, user);
    uint32_t budget = MAX_CONVERTED_PARTS;
    if (is_access_chain(opcode)) return true;
    if (opcode != OpLoad && opcode != OpStore) return false;
    TypeId accessed = pointee_of(module, accessed_pointer(module, user));
    return !(type_at(module, accessed)->holds & HOLDS_POINTER) && is_small(module, accessed, &budget);
}

static void halve_variable(Halver *halver, const Users *users, InstId variable) {
    Module *module = halver->module;
    if (opcode_of(module, variable) != OpVariable || variable_initializer(module, variable)) return;
    uint32_t storage = variable_storage(module, variable);
    if (storage != StorageClassFunction && storage != StorageClassPrivate) return;
    InstVector all = users_through_chains(module, users, variable);
    FOR_EACH (InstId, user, all)
        if (!can_follow_new_type(module, user)) return;
    TypeId half = half_type(halver, pointee_of(module, variable), is_relaxed(module, variable), 0);
    if (half == pointee_of(module, variable)) return;
    set_type(module, variable, pointer_type(module, storage, half));
    FOR_EACH (InstId, user, all) {
        if (opcode_of(module, user) == OpLoad)
            change_type(halver, user, pointee_of(module, load_pointer(module, user)));
        else if (opcode_of(module, user) == OpStore)
            map_add(halver->takes_halves, user);
        else
            set_type(module, user, pointer_type(module, storage, pointee_of_chain(module, user)));
    }
}

/* ---- Operations ---- */

static bool narrow_constant(const Module *module, InstId id, Rounding rounding, uint64_t lanes[MAX_LANES]) {
    if (!type_of(module, id)->lanes || !constant_lanes(module, id, lanes)) return false;
    for (uint32_t lane = 0; lane < type_of(module, id)->lanes; lane++)
        if (!encode_float(decode_float(lanes[lane], 32), 16, rounding, &lanes[lane])) return false;
    return true;
}

static bool is_half(const Halver *halver, InstId value) {
    const Module *module = halver->module;
    return map_get(halver->wide_types, value) ||
           (reads_texels(opcode_of(module, value)) && is_relaxed(module, value));
}

/* Then to narrow the instruction loses nothing that its operands were sure to have. */
static bool has_only_half_operands(const Halver *halver, InstId id) {
    const Module *module = halver->module;
    bool has_half = false;
    FOR_EACH_OPERAND (value, module, inst_at(module, id)) {
        uint64_t lanes[MAX_LANES];
        if (is_half(halver, value))
            has_half = true;
        else if (is_single_precision(type_of(module, value)) && !is_undef(module, value) &&
                 !narrow_constant(module, value, ROUND_UNKNOWN, lanes))
            return false;
    }
    return has_half;
}

static void compute_in_half(Halver *halver, InstId id) {
    map_add(halver->takes_halves, id);
    change_type(halver, id, half_type(halver, type_id_of(halver->module, id), true, 0));
}

static bool is_relaxed_arithmetic(const Module *module, InstId id) {
    if (!is_relaxed(module, id) || !is_float_arithmetic(opcode_of(module, id))) return false;
    return is_single_precision(type_of(module, is_float_compare(module, id) ? left_operand(module, id) : id));
}

static bool follows_its_operands(const Halver *halver, InstId id) {
    const Module *module = halver->module;
    Opcode opcode = opcode_of(module, id);
    if (is_float_compare(module, id)) return has_only_half_operands(halver, id);
    if (!only_moves_data(opcode) || !is_single_precision(type_of(module, id))) return false;
    if (opcode != OpCompositeExtract && opcode != OpVectorExtractDynamic)
        return is_relaxed(module, id) || has_only_half_operands(halver, id);
    /* To convert one part is cheaper than to convert the whole. */
    InstId whole = extract_composite(module, id);
    return is_half(halver, whole) && type_of(module, whole)->scalar_kind == TYPE_FLOAT;
}

/* Arithmetic goes first, so that the phis of a loop see the halves on its back edge. */
static void halve_operations(Halver *halver, Function *function) {
    Module *module = halver->module;
    FOR_EACH_BLOCK (block, function)
        SCAN_INSTS (id, module, block)
            if (is_relaxed_arithmetic(module, id)) compute_in_half(halver, id);
    FOR_EACH_BLOCK (block, function)
        SCAN_INSTS (id, module, block)
            if (follows_its_operands(halver, id)) compute_in_half(halver, id);
}

/* ---- Conversions ---- */

static InstId build_conversion(Builder *builder, InstId value, TypeId type) {
    Module *module = builder->module;
    uint64_t lanes[MAX_LANES];
    if (type_id_of(module, value) == type) return value;
    if (is_undef(module, value)) return make_undef(module, type);
    if (type_at(module, type)->lanes)
        return narrow_constant(module, value, ROUND_TO_NEAREST, lanes)
                   ? make_lanes(module, type, lanes)
                   : build_unary(builder, OpFConvert, type, value);
    uint32_t count = type_at(module, type)->length;
    InstId *parts = NEW_ARRAY(module->scratch, InstId, count);
    for (uint32_t i = 0; i < count; i++) {
        InstId part = constant_member(module, value, i);
        if (!part) part = build_extract(builder, value, &i, 1);
        parts[i] = build_conversion(builder, part, member_type(module, type, i));
    }
    return build_construct(builder, type, parts, count);
}

static Builder builder_at_use(Module *module, InstId user, uint32_t position) {
    if (opcode_of(module, user) != OpPhi) return builder_before(module, user);
    return builder_before_terminator(module,
                                     block_at(module, block_of(module, user))->predecessors.items[position]);
}

static InstId converted(Halver *halver, InstId value, TypeId type, Builder at_use) {
    Module *module = halver->module;
    InstId known = map_get(halver->conversions, value);
    if (known && type_id_of(module, known) == type) return known;
    /* What leaves a loop is not converted in every iteration. */
    BlockId loop = block_at(module, block_of(module, value))->loop;
    if (loop && !construct_holds(module, loop, at_use.block)) return build_conversion(&at_use, value, type);
    Builder builder = block_of(module, value) ? builder_after(module, value)
                                              : builder_after_phis(module, entry_block(halver->function));
    InstId conversion = build_conversion(&builder, value, type);
    map_set(halver->conversions, value, conversion);
    return conversion;
}

static TypeId wanted_type(Halver *halver, InstId user, InstId value) {
    Module *module = halver->module;
    TypeId type = type_id_of(module, value), wide = map_get(halver->wide_types, value);
    if (!map_get(halver->takes_halves, user)) return wide ? wide : type;
    if (opcode_of(module, user) == OpStore && value == store_value(module, user))
        return pointee_of(module, store_pointer(module, user));
    return is_single_precision(type_at(module, type)) ? half_type(halver, type, true, 0) : type;
}

static void convert_operands(Halver *halver, Function *function) {
    Module *module = halver->module;
    InstVector users = {0};
    FOR_EACH_BLOCK (block, function)
        SCAN_INSTS (id, module, block) PUSH(module->scratch, users, id);
    halver->function = function;
    map_clear(halver->conversions);
    FOR_EACH (InstId, user, users) {
        FOR_EACH_OPERAND (value, module, inst_at(module, user)) {
            TypeId type = wanted_type(halver, user, value);
            if (type == type_id_of(module, value)) continue;
            Builder at_use = builder_at_use(module, user, value_position);
            set_operand(module, user, value_position, converted(halver, value, type, at_use));
        }
    }
}

static bool drop_precision_decorations(Module *module) {
    InstVector all = all_instructions(module);
    bool changed = false;
    FOR_EACH (InstId, id, all) {
        changed |= is_relaxed(module, id);
        drop_decorations(module, id, INST_RELAXED_PRECISION);
    }
    return changed;
}

bool convert_relaxed_to_half(Module *module) {
    Halver halver = {module,
                     {new_map(module), new_map(module)},
                     new_map(module),
                     new_map(module),
                     .conversions = new_map(module)};
    uint32_t type_count = module->types.count;
    Users users = find_users(module);
    InstVector globals = global_variables(module);
    FOR_EACH (InstId, variable, globals) halve_variable(&halver, &users, variable);
    FOR_EACH_FUNCTION (function, module) {
        FOR_EACH (InstId, variable, function->variables) halve_variable(&halver, &users, variable);
        halve_operations(&halver, function);
        convert_operands(&halver, function);
    }
    return drop_precision_decorations(module) || module->types.count != type_count;
}
