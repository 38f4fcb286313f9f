#include "analysis/memory/accesses.h"

Accesses find_accesses_to(Function *function, const InstVector *roots) {
    Module *module = function->module;
    Accesses accesses = {.roots = new_map(module), .unexplained = new_map(module), .stored = new_map(module)};
    FOR_EACH (InstId, root, *roots) {
        map_set(accesses.roots, root, root);
        map_set(accesses.unexplained, root, use_count(module, root));
    }
    FOR_EACH_BLOCK (block, function) {
        SCAN_INSTS (id, module, block) {
            Opcode opcode = opcode_of(module, id);
            if (opcode != OpLoad && opcode != OpStore && !is_access_chain(opcode)) continue;
            InstId root = map_get(accesses.roots, accessed_pointer(module, id));
            if (!root) continue;
            PUSH(module->scratch, accesses.insts, id);
            if (opcode == OpStore) map_add(accesses.stored, root);
            if (is_access_chain(opcode)) map_set(accesses.roots, id, root);
            uint32_t new_uses = is_access_chain(opcode) ? use_count(module, id) : 0;
            map_set(accesses.unexplained, root, map_get(accesses.unexplained, root) + new_uses - 1);
        }
    }
    return accesses;
}
