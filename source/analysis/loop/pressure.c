/* A value is taken to be live from its definition to its last use in block order, as in a linear scan. */
#include "analysis/loop/pressure.h"

enum { MAX_TYPE_DEPTH = 4, MAX_MEMBERS = 8, MAX_REGISTERS = 256 };

static uint32_t lane_registers(const Type *type) { return (uint32_t)type->lanes << (type->width > 32); }

static uint32_t count_registers(const Module *module, TypeId id, uint32_t depth) {
    const Type *type = type_at(module, id);
    if (type->lanes) return lane_registers(type);
    if (depth == MAX_TYPE_DEPTH || (type->kind != TYPE_MATRIX && !is_aggregate(type))) return 0;
    uint64_t total = 0;
    if (type->kind == TYPE_STRUCT && type->length <= MAX_MEMBERS)
        for (uint32_t i = 0; i < type->length; i++)
            total += count_registers(module, member_type(module, id, i), depth + 1);
    else
        total = (uint64_t)type->length * count_registers(module, member_type(module, id, 0), depth + 1);
    return total < MAX_REGISTERS ? (uint32_t)total : MAX_REGISTERS;
}

uint32_t registers_for(const Module *module, TypeId type) {
    return type_at(module, type)->lanes ? lane_registers(type_at(module, type))
                                        : count_registers(module, type, 0);
}

Pressure estimate_pressure(const Function *function, const Loop *loop) {
    Module *module = function->module;
    Scope scope = begin_scope(module->context);
    IdMap *seen = new_map(module);
    uint32_t invariant = 0, carried = 0, live = 0;
    FOR_EACH_PHI (phi, module, loop->header) {
        InstId next = next_value(module, loop, phi);
        if (is_defined_in(module, loop, next) && map_add(seen, next))
            live += registers_for(module, type_id_of(module, next));
    }
    uint32_t peak = carried = live;
    for (uint32_t order = loop->end; order-- > loop->first;) {
        BlockId block = function->blocks.items[order];
        SCAN_INSTS_REVERSE (id, module, block) {
            if (map_get(seen, id)) live -= registers_for(module, type_id_of(module, id));
            if (opcode_of(module, id) == OpPhi && is_loop_header(module, block)) continue;
            FOR_EACH_OPERAND (value, module, inst_at(module, id))
                if (block_of(module, value) && map_add(seen, value))
                    *(is_defined_in(module, loop, value) ? &live : &invariant) +=
                        registers_for(module, type_id_of(module, value));
            if (live > peak) peak = live;
        }
    }
    end_scope(module->context, scope);
    return (Pressure){peak + invariant, carried + invariant};
}
