#include "ir/core/features.h"

#include "ir/core/types.h"

/* A type is made after its parts, so one sweep carries HOLDS_STORAGE_ONLY to all that hold a number. */
static void note_capability(Module *module, uint32_t capability, bool is_declared) {
    if (capability >= 64) return;
    module->low_capabilities &= ~(UINT64_C(1) << capability);
    module->low_capabilities |= (uint64_t)is_declared << capability;
    if (capability != CapabilityInt8 && capability != CapabilityInt16 && capability != CapabilityFloat16)
        return;
    FOR_EACH (Type, type, module->types)
        if (has_trait(opcode_of(module, type.declaration), TRAIT_DECLARES_TYPE))
            digest_type(module, type.declaration);
}

bool add_capability(Module *module, uint32_t capability) {
    if (has_capability(module, capability)) return false;
    InstId id = new_inst(module, &(InstForm){OpCapability, NO_TYPE, NULL, 0, &capability, 1});
    PUSH(module->arena, module->sections[SECTION_CAPABILITIES], id);
    note_capability(module, capability, true);
    return true;
}

bool remove_capability(Module *module, uint32_t capability) {
    if (!has_capability(module, capability)) return false;
    FOR_EACH (InstId, id, module->sections[SECTION_CAPABILITIES])
        if (opcode_of(module, id) == OpCapability && literal(module, id, 0) == capability)
            remove_inst(module, id);
    note_capability(module, capability, false);
    return true;
}

bool add_extension(Module *module, const char *name) {
    if (has_extension(module, name)) return false;
    size_t length = strlen(name);
    uint32_t count = (uint32_t)(length / 4 + 1), *words = NEW_ZEROED(module->scratch, uint32_t, count);
    memcpy(words, name, length + 1);
    InstId id = new_inst(module, &(InstForm){OpExtension, NO_TYPE, NULL, 0, words, count});
    PUSH(module->arena, module->sections[SECTION_EXTENSIONS], id);
    return true;
}

bool remove_extension(Module *module, const char *name) {
    if (!has_extension(module, name)) return false;
    FOR_EACH (InstId, id, module->sections[SECTION_EXTENSIONS])
        if (opcode_of(module, id) == OpExtension && strcmp(literal_string(module, id, 0), name) == 0)
            remove_inst(module, id);
    return true;
}
