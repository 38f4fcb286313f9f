/* Removes repeated capabilities, extensions, imports, decorations and types.
 *
 *     %a = OpTypeStruct %float; %b = OpTypeStruct %float    ->    %a, if both are decorated alike
 *
 * The loader has merged the types that have no identity; this merges structs and arrays too.
 *
 * Changes the types of instructions, and nothing else in a function.
 */
#include "pass/cleanup/duplicates.h"

#include "analysis/module/users.h"
#include "pass/pass.h"

/* An earlier instruction in the table with this one's form and decorations; else files it, and answers
 * NO_INST. */
static InstId earlier_twin(const Module *module, HashTable *table, InstId id) {
    InstForm form = form_of(module, id);
    uint32_t hash = hash_form(&form);
    FOR_EACH_ANNOTATION (annotation, module, id) {
        InstForm decoration = form_of(module, annotation);
        if (!is_name(decoration.opcode)) hash += hash_form(&decoration);
    }
    HashSlot *slot = hash_first(table, hash);
    for (; slot->value; slot = hash_next(table, slot, hash))
        if (has_form(module, slot->value, &form) && same_decorations(module, slot->value, id) &&
            inst_at(module, slot->value)->flags == inst_at(module, id)->flags)
            return slot->value;
    hash_fill(table, slot, hash, id);
    return NO_INST;
}

static bool merge_section(Module *module, Section section) {
    HashTable table = hash_table(module->scratch, 16);
    bool changed = false;
    FOR_EACH (InstId, id, module->sections[section]) {
        InstId twin = is_removed(module, id) ? NO_INST : earlier_twin(module, &table, id);
        if (twin) replace_inst(module, id, twin);
        changed |= twin != NO_INST;
    }
    return changed;
}

static bool is_not_repeated(const Module *module, InstId annotation, const void *repeated) {
    (void)module;
    return !map_get(repeated, annotation);
}

static bool merge_annotations(Module *module, InstId target) {
    if (!inst_at(module, inst_at(module, target)->annotations)->next) return false;
    Scope scope = begin_scope(module->context);
    HashTable table = hash_table(module->scratch, 16);
    IdMap *repeated = new_map(module);
    bool changed = false;
    FOR_EACH_ANNOTATION (annotation, module, target)
        if (earlier_twin(module, &table, annotation)) changed |= map_add(repeated, annotation);
    if (changed) filter_annotations(module, target, is_not_repeated, repeated);
    end_scope(module->context, scope);
    return changed;
}

static void update_type(Module *module, InstId id) {
    InstId declaration = type_of(module, id)->declaration, survivor = resolve(module, declaration);
    if (survivor != declaration) set_type(module, id, declared_type(module, survivor));
}

static bool has_identity(const Module *module, InstId id) {
    Opcode opcode = opcode_of(module, id);
    return opcode == OpTypeStruct || opcode == OpTypeArray || opcode == OpTypeRuntimeArray;
}

/* Types that lead back to themselves through a forward pointer stay apart. */
static bool merge_types_and_constants(Module *module, bool keeps_identities) {
    HashTable table = hash_table(module->scratch, 64);
    bool changed = false;
    FOR_EACH (InstId, id, module->sections[SECTION_GLOBALS]) {
        if (!has_trait(opcode_of(module, id), TRAIT_DECLARES_TYPE | TRAIT_DECLARES_CONSTANT)) continue;
        update_type(module, id);
        if (inst_at(module, id)->flags & INST_FORWARD_POINTER ||
            (keeps_identities && has_identity(module, id)))
            continue;
        InstId twin = earlier_twin(module, &table, id);
        if (twin) replace_inst(module, id, twin);
        changed |= twin != NO_INST;
    }
    return changed;
}

static void adopt_merged_types(Module *module) {
    InstVector all = all_instructions(module);
    FOR_EACH (InstId, id, all) update_type(module, id);
    FOR_EACH (InstId, id, all) {
        Inst *inst = inst_at(module, id);
        if (has_trait((Opcode)inst->opcode, TRAIT_DECLARES_TYPE)) digest_type(module, id);
        if (inst->opcode == OpCopyLogical && inst->type == type_id_of(module, sole_operand(module, id)))
            inst->opcode = OpCopyObject;
    }
    /* What was interned is filed under the hash of its old operands. */
    HashTable old = module->interned;
    module->interned = hash_table(module->arena, old.count);
    for (uint32_t i = 0; i <= old.mask; i++)
        if (!is_removed(module, old.slots[i].value)) intern_global(module, old.slots[i].value);
}

void merge_types_without_identity(Module *module) {
    while (merge_types_and_constants(module, true)) continue;
    adopt_merged_types(module);
}

bool remove_duplicates(Module *module) {
    bool changed = merge_section(module, SECTION_CAPABILITIES);
    changed |= merge_section(module, SECTION_EXTENSIONS);
    changed |= merge_section(module, SECTION_IMPORTS);
    InstVector all = all_instructions(module);
    FOR_EACH (InstId, id, all) changed |= merge_annotations(module, id);
    /* A pass may have declared a type after its users, which then need another round. */
    bool merged_types = false;
    while (merge_types_and_constants(module, false)) merged_types = true;
    if (merged_types) adopt_merged_types(module);
    return changed || merged_types;
}
