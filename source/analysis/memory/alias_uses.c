#include "analysis/memory/alias_uses.h"

#include "analysis/memory/alias_roots.h"

static bool is_known_to_others(Aliases *aliases, InstId variable) {
    return facts_of_root(aliases, variable).flags != ACCESS_VARIABLE ||
           has_decoration(aliases->module, variable, DecorationLinkageAttributes);
}

/* Null unless the pointer leads into a variable of these regions. */
static VariableUses *uses_for(Module *module, VariableUsesVector *all, IdMap *positions, InstId pointer,
                              uint32_t regions) {
    uint32_t storage = type_of(module, pointer)->storage;
    if (regions_of_storage(storage) & ~regions || storage == StorageClassTaskPayloadWorkgroupEXT) return NULL;
    InstId root = root_of(module, pointer);
    if (opcode_of(module, root) != OpVariable) return NULL;
    if (!map_get(positions, root)) {
        PUSH(module->scratch, *all,
             ((VariableUses){.variable = root, .unexplained = use_count(module, root)}));
        map_set(positions, root, all->count);
    }
    return &all->items[map_get(positions, root) - 1];
}

VariableUsesVector find_variable_uses(Aliases *aliases, uint32_t regions) {
    Module *module = aliases->module;
    VariableUsesVector all = {0};
    /* A kernel may also keep an address in the initializer of another variable. */
    if (!module->is_structured) return all;
    IdMap *positions = new_map(module);
    uint32_t position = 0;
    FOR_EACH_BLOCK (block, aliases->function) {
        SCAN_INSTS (id, module, block) {
            Opcode opcode = opcode_of(module, id);
            bool is_access = opcode == OpLoad || opcode == OpStore;
            if (!is_access && !(derives_pointer(opcode) && type_of(module, id)->kind == TYPE_POINTER))
                continue;
            VariableUses *uses = uses_for(module, &all, positions, load_pointer(module, id), regions);
            if (!uses || (is_access && memory_access_mask(module, id) & PINNING_MEMORY_OPERANDS)) continue;
            uses->unexplained--;
            if (opcode == OpLoad)
                PUSH(module->scratch, uses->loads, ((Use){id, ++position}));
            else if (opcode == OpStore)
                PUSH(module->scratch, uses->stores, ((Use){id, ++position}));
            else
                uses->unexplained += use_count(module, id);
        }
    }
    uint32_t kept = 0;
    FOR_EACH (VariableUses, uses, all)
        if (!uses.unexplained && !is_known_to_others(aliases, uses.variable)) all.items[kept++] = uses;
    all.count = kept;
    return all;
}
