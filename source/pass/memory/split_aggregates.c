/* Splits a local struct or array into one variable for each member that is used. This is scalar replacement
 * of aggregates (SROA).
 *
 *     S s; s.a = x; y = s;    ->    A a; B b; a = x; y = S(a, b);
 *
 * One level at a time, until no more can be split.
 *
 * A variable can be split if every use is a load or a store of all of it, or an access chain whose first
 * index is constant. Such a chain then starts at the member's variable, a load becomes a construct of loads,
 * and a store becomes a store of each extract.
 *
 * Each level multiplies the copies of a nested aggregate, so the module has a budget for them.
 *
 * Leaves the new variables for promote_variables(). Preserves the CFG.
 */
#include "analysis/cost.h"
#include "analysis/memory/dynamic_access.h"
#include "ir/debug/debug_hooks.h"
#include "pass/pass.h"
#include "support/scan.h"

/* Copying a whole aggregate becomes this many copies at most. Members that are only indexed have no limit. */
enum { MAX_COPIED_MEMBERS = 128, MAX_LEVELS = 16 };

typedef struct Aggregate {
    InstId variable;
    uint32_t understood_uses;
    uint32_t copies; /* loads and stores of all of it */
    bool is_indexed, splits;
} Aggregate;

typedef struct Part {
    InstId whole, variable;
    uint32_t member;
} Part;

typedef struct Splitter {
    Function *function;
    Module *module;
    VECTOR(Aggregate) aggregates;
    IdMap *positions; /* of each variable in `aggregates`, plus one */
    InstVector accesses;
    VECTOR(Part) parts;
    HashTable part_positions;
    DebugVariables *debug;
    uint32_t member_limit;
} Splitter;

static Aggregate *aggregate_at(const Splitter *splitter, InstId pointer) {
    uint32_t position = map_get(splitter->positions, pointer);
    return position ? &splitter->aggregates.items[position - 1] : NULL;
}

static bool is_candidate(const Module *module, InstId variable) {
    if (opcode_of(module, variable) != OpVariable || !use_count(module, variable)) return false;
    const Type *type = type_at(module, pointee_of(module, variable));
    InstId initializer = variable_initializer(module, variable);
    return is_aggregate(type) && type->length && !has_dynamic_access(module, variable) &&
           !has_decoration(module, variable, DecorationVolatile) &&
           (!initializer || (is_constant(module, initializer) && can_be_constant(type)));
}

static bool first_index(const Module *module, InstId chain, uint32_t *member) {
    uint64_t bits;
    if (!chain_index_count(module, chain) || !scalar_constant(module, chain_index(module, chain, 0), &bits))
        return false;
    *member = (uint32_t)bits;
    return bits < type_at(module, pointee_of(module, chain_base(module, chain)))->length;
}

static void find_accesses(Splitter *splitter) {
    Module *module = splitter->module;
    FOR_EACH_BLOCK (block, splitter->function) {
        SCAN_INSTS (id, module, block) {
            Opcode opcode = opcode_of(module, id);
            if (opcode != OpLoad && opcode != OpStore && !is_access_chain(opcode)) continue;
            Aggregate *aggregate = aggregate_at(splitter, accessed_pointer(module, id));
            uint32_t member;
            if (!aggregate) continue;
            if (is_access_chain(opcode) ? !first_index(module, id, &member)
                                        : memory_access_mask(module, id) & MemoryAccessVolatileMask)
                continue;
            aggregate->is_indexed |= is_access_chain(opcode);
            aggregate->copies += !is_access_chain(opcode);
            aggregate->understood_uses++;
            PUSH(module->scratch, splitter->accesses, id);
        }
    }
}

static bool reserve_copies(Module *module, uint64_t members) {
    uint64_t budget = threshold(module, SPLIT_COPIES_BASE) +
                      (uint64_t)threshold(module, SPLIT_COPIES_FACTOR) * module->input_inst_count;
    if (module->split_members + members > budget) return false;
    module->split_members += members;
    return true;
}

static bool splitting_pays(Module *module, const Aggregate *aggregate) {
    const Type *type = type_at(module, pointee_of(module, aggregate->variable));
    if (type->holds & HOLDS_HANDLE && module->has_illegal_values) return type->length <= UINT16_MAX;
    return aggregate->is_indexed && (!aggregate->copies || type->length <= MAX_COPIED_MEMBERS) &&
           reserve_copies(module, (uint64_t)aggregate->copies * type->length);
}

static InstId make_part(Splitter *splitter, InstId whole, uint32_t member) {
    Module *module = splitter->module;
    InstId part = add_variable(splitter->function, member_type(module, pointee_of(module, whole), member));
    inherit_decorations(module, part, whole, AS_STORAGE);
    inherit_member_precision(module, part, pointee_of(module, whole), member);
    inst_at(module, part)->location = inst_at(module, whole)->location;
    InstId initializer = variable_initializer(module, whole);
    if (initializer) initializer = constant_member(module, initializer, member);
    if (initializer && !is_undef(module, initializer)) {
        InstForm form = form_of(module, part);
        form.operands = &initializer;
        form.operand_count = 1;
        rewrite_inst(module, part, &form);
    }
    if (splitter->debug) note_variable_part(splitter->debug, whole, member, part);
    return part;
}

static InstId part_of(Splitter *splitter, InstId whole, uint32_t member) {
    HashTable *table = &splitter->part_positions;
    uint32_t hash = hash_mix(hash_mix(0, whole), member);
    HashSlot *slot = hash_first(table, hash);
    for (; slot->value; slot = hash_next(table, slot, hash)) {
        const Part *part = &splitter->parts.items[slot->value - 1];
        if (part->whole == whole && part->member == member) return part->variable;
    }
    Part part = {whole, make_part(splitter, whole, member), member};
    PUSH(splitter->module->scratch, splitter->parts, part);
    hash_fill(table, slot, hash, splitter->parts.count);
    return part.variable;
}

static void split_chain(Splitter *splitter, InstId chain, InstId whole) {
    Module *module = splitter->module;
    uint32_t member = 0;
    first_index(module, chain, &member);
    InstId part = part_of(splitter, whole, member);
    if (chain_index_count(module, chain) == 1 && type_id_of(module, part) == type_id_of(module, chain)) {
        replace_inst(module, chain, part);
        return;
    }
    set_operand(module, chain, FIRST_CHAIN_INDEX, part);
    InstForm form = form_of(module, chain);
    form.operands++;
    form.operand_count--;
    rewrite_inst(module, chain, &form);
}

static void split_load(Splitter *splitter, InstId load, InstId whole) {
    Module *module = splitter->module;
    uint32_t length = type_of(module, load)->length;
    InstId *members = NEW_ARRAY(module->scratch, InstId, length);
    Builder builder = builder_before(module, load);
    for (uint32_t i = 0; i < length; i++) members[i] = build_load(&builder, part_of(splitter, whole, i));
    rewrite_inst(module, load,
                 &(InstForm){OpCompositeConstruct, type_id_of(module, load), members, length, NULL, 0});
}

static void split_store(Splitter *splitter, InstId store, InstId whole) {
    Module *module = splitter->module;
    InstId value = store_value(module, store);
    Builder builder = builder_before(module, store);
    for (uint32_t i = 0; i < type_of(module, value)->length; i++)
        build_store(&builder, part_of(splitter, whole, i), build_extract(&builder, value, &i, 1));
    remove_inst(module, store);
}

static bool choose_aggregates(Splitter *splitter, uint32_t first_variable) {
    Module *module = splitter->module;
    for (uint32_t i = first_variable; i < splitter->function->variables.count; i++) {
        InstId variable = splitter->function->variables.items[i];
        if (!is_candidate(module, variable)) continue;
        PUSH(module->scratch, splitter->aggregates, ((Aggregate){.variable = variable}));
        map_set(splitter->positions, variable, splitter->aggregates.count);
    }
    if (splitter->aggregates.count) find_accesses(splitter);
    bool any = false;
    for (uint32_t i = 0; i < splitter->aggregates.count; i++) {
        Aggregate *aggregate = &splitter->aggregates.items[i];
        aggregate->splits =
            aggregate->understood_uses == use_count(module, aggregate->variable) &&
            type_at(module, pointee_of(module, aggregate->variable))->length <= splitter->member_limit &&
            splitting_pays(module, aggregate);
        any |= aggregate->splits;
    }
    return any;
}

static bool split_one_level(Function *function, uint32_t first_variable, uint32_t member_limit) {
    Module *module = function->module;
    Splitter splitter = {
        .function = function, .module = module, .positions = new_map(module), .member_limit = member_limit};
    if (!choose_aggregates(&splitter, first_variable)) return false;
    splitter.part_positions = hash_table(module->scratch, 16);
    splitter.debug = find_debug_variables(function);
    FOR_EACH (InstId, id, splitter.accesses) {
        InstId whole = accessed_pointer(module, id);
        if (!aggregate_at(&splitter, whole)->splits) continue;
        if (opcode_of(module, id) == OpLoad)
            split_load(&splitter, id, whole);
        else if (opcode_of(module, id) == OpStore)
            split_store(&splitter, id, whole);
        else
            split_chain(&splitter, id, whole);
    }
    FOR_EACH (Aggregate, aggregate, splitter.aggregates)
        if (aggregate.splits) remove_inst(module, aggregate.variable);
    return true;
}

const char *split_aggregates_syntax(const char *value) {
    uint32_t member_limit;
    return read_number(value, &member_limit) ? NULL : "a whole number from 0 to 4294967295";
}

/* The value is the most members that an aggregate may have to be split; 0 or none for any number. */
bool split_aggregates(Function *function, const char *value) {
    Module *module = function->module;
    uint32_t member_limit = 0;
    if (value) read_number(value, &member_limit);
    /* With physical addressing, a pointer to one member can be moved to the next. */
    if (!module->is_structured) return false;
    uint32_t levels = 0, seen = 0; /* each level looks only at the parts that the last has made */
    for (bool changed = true; changed && levels < MAX_LEVELS; levels += changed) {
        Scope scope = begin_scope(module->context);
        uint32_t first = seen;
        seen = function->variables.count;
        changed = split_one_level(function, first, member_limit ? member_limit : UINT32_MAX);
        end_scope(module->context, scope);
    }
    return levels > 0;
}
