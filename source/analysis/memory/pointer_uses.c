#include "analysis/memory/pointer_uses.h"

#include "analysis/memory/alias_roots.h"

/* Blocks come in dominance order, so a pointer that has not been met is a root, or leads to none. */
static RootUses *find_root(Module *module, PointerUses *uses, InstId pointer, uint32_t regions) {
    RootUses *known = uses_of_root(uses, pointer);
    if (known) return known;
    Opcode opcode = opcode_of(module, pointer);
    if (opcode != OpVariable && opcode != OpFunctionParameter) return NULL;
    const Type *type = type_of(module, pointer);
    if (type->kind != TYPE_POINTER || regions_of_storage(type->storage) & ~regions) return NULL;
    PUSH(module->scratch, uses->roots,
         ((RootUses){.root = pointer, .other_uses = use_count(module, pointer)}));
    map_set(uses->positions, pointer, uses->roots.count);
    return &LAST(uses->roots);
}

static void add_use(Module *module, PointerUses *uses, RootUses *root, InstId id) {
    Opcode opcode = opcode_of(module, id);
    PUSH(module->scratch, uses->insts, id);
    root->other_uses--;
    if (derives_pointer(opcode)) {
        map_set(uses->positions, id, map_get(uses->positions, root->root));
        root->other_uses += use_count(module, id);
        root->is_copied |= opcode == OpCopyObject;
        return;
    }
    root->is_pinned |= (memory_access_mask(module, id) & PINNING_MEMORY_OPERANDS) != 0;
    if (opcode == OpLoad)
        PUSH(module->scratch, root->loads, ((Use){id, uses->insts.count}));
    else
        PUSH(module->scratch, root->stores, ((Use){id, uses->insts.count}));
}

PointerUses find_pointer_uses(Function *function, uint32_t regions) {
    Module *module = function->module;
    PointerUses uses = {.positions = new_map(module)};
    FOR_EACH_BLOCK (block, function) {
        SCAN_INSTS (id, module, block) {
            Opcode opcode = opcode_of(module, id);
            if (opcode != OpLoad && opcode != OpStore && !derives_pointer(opcode)) continue;
            RootUses *root = find_root(module, &uses, accessed_pointer(module, id), regions);
            if (root) add_use(module, &uses, root, id);
        }
    }
    return uses;
}

static bool is_known_to_others(Aliases *aliases, InstId root) {
    const Module *module = aliases->module;
    return opcode_of(module, root) != OpVariable || facts_of_root(aliases, root).flags != ACCESS_VARIABLE ||
           variable_storage(module, root) == StorageClassTaskPayloadWorkgroupEXT ||
           has_decoration(module, root, DecorationLinkageAttributes);
}

RootUsesVector find_variable_uses(Aliases *aliases, uint32_t regions) {
    /* A kernel may also keep an address in the initializer of another variable. */
    if (!aliases->module->is_structured) return (RootUsesVector){0};
    RootUsesVector all = find_pointer_uses(aliases->function, regions).roots;
    uint32_t kept = 0;
    FOR_EACH (RootUses, uses, all)
        if (!uses.other_uses && !uses.is_pinned && !is_known_to_others(aliases, uses.root))
            all.items[kept++] = uses;
    all.count = kept;
    return all;
}
