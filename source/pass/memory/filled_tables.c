/* Computes an element of a local table where it is read, in place of filling the table. This is
 * rematerialization.
 *
 *     for (k = 0; k < 32; k++) t[k] = src[k * 64 + g];          ->    x = src[i * 64 + g];
 *     x = t[i];
 *
 * A table that is indexed at run time costs a register for each element and a long chain of selects for each
 * read, or else scratch memory. If one loop fills all of it with a cheap formula of the index, each read
 * becomes a copy of that formula. The loop has computed it for every index, so nothing is speculated. The
 * memory that the formula reads must stay unwritten until the last read of the table.
 *
 * Needs SSA form, loops and aliases. Preserves the CFG, and leaves the store for remove_dead_code().
 */
#include "analysis/cost.h"
#include "analysis/loop/enumeration.h"
#include "analysis/loop/pressure.h"
#include "analysis/memory/pointer_uses.h"
#include "analysis/memory/unwritten.h"
#include "analysis/motion/motion.h"
#include "ir/cfg/clone.h"
#include "pass/pass.h"

enum { MAX_FORMULA_SIZE = 12, MAX_READS = 4, BUDGET = 1 << 16 };

typedef struct Table {
    const RootUses *uses;
    const Loop *loop;                 /* that fills it */
    InstId index, element;            /* of the store */
    InstId formula[MAX_FORMULA_SIZE]; /* what the loop computes the element with, operands first */
    uint32_t size;
} Table;

typedef struct Filler {
    Module *module;
    Aliases aliases;
    LoopNest nest;
    Evolution *evolution; /* null until a table has the right shape */
    uint32_t budget;
} Filler;

/* The index by which a load or a store names one whole element, or NO_INST. */
static InstId element_index(const Module *module, InstId access, InstId variable) {
    InstId pointer = accessed_pointer(module, access);
    bool is_element = is_access_chain(opcode_of(module, pointer)) &&
                      chain_base(module, pointer) == variable && chain_index_count(module, pointer) == 1;
    return is_element ? chain_index(module, pointer, 0) : NO_INST;
}

static bool has_right_shape(const Module *module, const RootUses *uses) {
    if (uses->stores.count != 1 || !uses->loads.count || uses->loads.count > MAX_READS ||
        !is_array(type_at(module, pointee_of(module, uses->root))))
        return false;
    InstId store = uses->stores.items[0].inst, index = element_index(module, store, uses->root);
    if (!block_of(module, index) || !type_of(module, store_value(module, store))->lanes) return false;
    FOR_EACH (Use, load, uses->loads) {
        InstId read_index = element_index(module, load.inst, uses->root);
        if (!read_index || type_of(module, read_index)->width != type_of(module, index)->width ||
            has_pinned_decorations(module, load.inst))
            return false;
    }
    return true;
}

static bool is_filled_before_reads(Filler *filler, Table *table) {
    const Module *module = filler->module;
    if (!filler->evolution) {
        filler->nest = find_loops(filler->aliases.function);
        filler->evolution = new_evolution(&filler->nest);
    }
    BlockId block = block_of(module, table->uses->stores.items[0].inst);
    Loop *loop = loop_of(&filler->nest, block);
    uint32_t length = type_at(module, pointee_of(module, table->uses->root))->length;
    if (!loop || !enumerates(filler->evolution, loop, block, table->index, length)) return false;
    FOR_EACH (Use, load, table->uses->loads) {
        BlockId reader = block_of(module, load.inst);
        if (block_at(module, reader)->order < loop->end || !dominates(module, loop->header, reader))
            return false;
    }
    table->loop = loop;
    return true;
}

static bool can_run_again(Filler *filler, const Table *table, InstId id) {
    const Module *module = filler->module;
    if (opcode_of(module, id) == OpPhi || depends_on_lanes(module, id) || has_pinned_decorations(module, id))
        return false;
    if (opcode_of(module, id) != OpLoad) return is_pure(module, id);
    Access access;
    find_access(&filler->aliases, load_pointer(module, id), &access);
    if (!is_plain_access(module, id, &access) || access.root == table->uses->root) return false;
    /* Any index may be read, so all that lies below the first variable one counts. */
    for (uint8_t i = 0; i < access.length; i++)
        if (access.path[i].base) access.length = i;
    access.flags |= ACCESS_VAGUE;
    return is_unwritten_between(&filler->aliases, &access, block_at(module, table->loop->header)->first,
                                LAST(table->uses->loads).inst, &filler->budget);
}

static bool add_to_formula(Filler *filler, Table *table, InstId id, uint32_t depth) {
    const Module *module = filler->module;
    if (id == table->index || !is_defined_in(module, table->loop, id)) return true;
    for (uint32_t i = 0; i < table->size; i++)
        if (table->formula[i] == id) return true;
    if (depth == MAX_FORMULA_SIZE || !can_run_again(filler, table, id)) return false;
    FOR_EACH_OPERAND (value, module, inst_at(module, id))
        if (!add_to_formula(filler, table, value, depth + 1)) return false;
    if (table->size == MAX_FORMULA_SIZE) return false;
    table->formula[table->size++] = id;
    return true;
}

/* A table whose indexes all become constant once its loops are unrolled is a cache in registers, and stays.
 */
static bool recomputing_pays(const Module *module, const Table *table) {
    uint32_t cost = 0;
    for (uint32_t i = 0; i < table->size; i++) cost += inst_cost(module, table->formula[i]);
    bool is_indexed_at_run_time = false;
    FOR_EACH (Use, load, table->uses->loads)
        is_indexed_at_run_time |=
            is_run_time_value(module, element_index(module, load.inst, table->uses->root));
    uint32_t registers = registers_for(module, pointee_of(module, table->uses->root));
    return is_indexed_at_run_time && cost <= registers && cost <= threshold(module, TABLE_FORMULA_COST) &&
           (module->settings.goal == GOAL_SPEED ||
            table->size * table->uses->loads.count <= table->loop->size);
}

static void recompute(Module *module, const Table *table, InstId load, CloneMap map) {
    Builder builder = builder_before(module, load);
    InstId index = element_index(module, load, table->uses->root);
    if (type_id_of(module, index) != type_id_of(module, table->index))
        index = build_unary(&builder, OpBitcast, type_id_of(module, table->index), index);
    map_set(map.values, table->index, index);
    for (uint32_t i = 0; i < table->size; i++) {
        InstId copy = copy_inst(module, table->formula[i]);
        FOR_EACH_OPERAND (value, module, inst_at(module, table->formula[i]))
            set_operand(module, copy, value_position, cloned_value(module, map, value));
        insert_inst(module, copy, builder.block, load);
        map_set(map.values, table->formula[i], copy);
    }
    replace_inst(module, load, cloned_value(module, map, table->element));
}

bool recompute_filled_tables(Function *function) {
    if (!function->variables.count || !function->has_loops || reads_clock(function)) return false;
    Module *module = function->module;
    Filler filler = {.module = module, .aliases = new_aliases(function), .budget = BUDGET};
    RootUsesVector all = find_variable_uses(&filler.aliases, REGION_LOCAL);
    /* One at a time, since the formula of one may read another. */
    FOR_EACH (RootUses, uses, all) {
        if (!has_right_shape(module, &uses)) continue;
        InstId store = uses.stores.items[0].inst;
        Table table = {&uses, .index = element_index(module, store, uses.root),
                       .element = store_value(module, store)};
        if (!is_filled_before_reads(&filler, &table) || !add_to_formula(&filler, &table, table.element, 0) ||
            !recomputing_pays(module, &table))
            continue;
        FOR_EACH (Use, load, uses.loads) recompute(module, &table, load.inst, new_clone_map(module));
        return true;
    }
    return false;
}
