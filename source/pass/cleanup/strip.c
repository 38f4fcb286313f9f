/* Removes what says nothing about how a module runs.
 *
 *     debug info         names, sources, lines, scopes, and every instruction of a debug set
 *     non-semantic info  every instruction of a NonSemantic set, and HLSL's reflection decorations
 *
 * The executable code stays as it is.
 */
#include "analysis/module/users.h"
#include "pass/pass.h"

typedef bool OpcodeFilter(Opcode opcode);

/* Lines, records and labels are in no list, so this goes through all the instructions that there are. */
static bool strip(Module *module, OpcodeFilter *goes, AnnotationFilter *stays) {
    bool changed = false;
    for (uint32_t index = 1, end = module->inst_count; index < end; index++) {
        InstId id = (InstId)index;
        if (goes(opcode_of(module, id))) {
            remove_inst(module, id);
            changed = true;
        }
        if (is_removed(module, id)) continue;
        bool all_stay = true;
        FOR_EACH_ANNOTATION (annotation, module, id) all_stay &= stays(module, annotation, NULL);
        if (!all_stay) filter_annotations(module, id, stays, NULL);
        changed |= !all_stay;
    }
    return changed;
}

static bool is_non_semantic_of_unknown_set(Opcode opcode) {
    return opcode == OpExtInst || opcode == OpExtInstWithForwardRefsKHR;
}

static void remove_users_of_removed(Module *module) {
    InstVector all = all_instructions(module);
    FOR_EACH (InstId, id, all) {
        if (!is_non_semantic_of_unknown_set(opcode_of(module, id))) continue;
        FOR_EACH_OPERAND (value, module, inst_at(module, id))
            if (is_removed(module, value)) remove_inst(module, id);
    }
}

static void expect_operands_to_remain(const Module *module, InstId user) {
    FOR_EACH_OPERAND (value, module, inst_at(module, user))
        if (value && is_removed(module, value))
            fail(module->context, FAILURE_UNSUPPORTED, "%%%u cannot be stripped: an %s uses it",
                 inst_at(module, value)->source_id, opcode_name(opcode_of(module, user)));
}

/* No valid module computes with what is stripped, but the verifier does not spend time on finding that out.
 */
static void expect_nothing_missing(Module *module) {
    InstVector all = all_instructions(module);
    FOR_EACH (InstId, id, all) {
        Opcode opcode = opcode_of(module, id);
        if (opcode != OpEntryPoint && !has_trait(opcode, TRAIT_DEBUG_INFO))
            expect_operands_to_remain(module, id);
        FOR_EACH_ANNOTATION (annotation, module, id) expect_operands_to_remain(module, annotation);
    }
}

static bool is_debug_info(Opcode opcode) {
    return has_trait(opcode, TRAIT_DEBUG_INFO) || opcode == OpLine || opcode == OpSource ||
           opcode == OpSourceContinued || opcode == OpSourceExtension || opcode == OpModuleProcessed;
}

bool strip_debug_info(Module *module) {
    bool changed = strip(module, is_debug_info, is_decoration);
    remove_users_of_removed(module);
    expect_nothing_missing(module);
    /* DebugPrintf needs its format. */
    Users users = find_users(module);
    FOR_EACH (InstId, string, module->sections[SECTION_SOURCES]) {
        if (is_removed(module, string) || users_of(&users, string).count) continue;
        remove_inst(module, string);
        changed = true;
    }
    return changed;
}

static bool is_non_semantic(Opcode opcode) {
    return OPCODE_INFO[opcode].set == SET_DEBUG || is_non_semantic_of_unknown_set(opcode);
}

static bool is_not_reflection(const Module *module, InstId annotation, const void *unused) {
    if (!is_decoration(module, annotation, unused)) return true;
    uint32_t kind = decoration_kind(module, annotation);
    return kind != DecorationUserSemantic && kind != DecorationUserTypeGOOGLE &&
           kind != DecorationCounterBuffer;
}

static bool has_string_decorations(Module *module) {
    InstVector all = all_instructions(module);
    FOR_EACH (InstId, id, all) {
        FOR_EACH_ANNOTATION (annotation, module, id) {
            Opcode opcode = opcode_of(module, annotation);
            if (opcode == OpDecorateString || opcode == OpMemberDecorateString) return true;
        }
    }
    return false;
}

bool strip_nonsemantic_info(Module *module) {
    bool changed = strip(module, is_non_semantic, is_not_reflection);
    changed |= module->sections[SECTION_IMPORTS].count != 0;
    FOR_EACH (InstId, import, module->sections[SECTION_IMPORTS]) remove_inst(module, import);
    expect_nothing_missing(module);
    changed |= remove_extension(module, "SPV_KHR_non_semantic_info");
    changed |= remove_extension(module, "SPV_KHR_relaxed_extended_instruction");
    changed |= remove_extension(module, "SPV_GOOGLE_user_type");
    /* Either of these two allows OpDecorateString. */
    bool has_strings = has_string_decorations(module);
    if (!has_strings) changed |= remove_extension(module, "SPV_GOOGLE_decorate_string");
    if (!has_strings || module->version >= SPIRV_VERSION(1, 4) ||
        has_extension(module, "SPV_GOOGLE_decorate_string"))
        changed |= remove_extension(module, "SPV_GOOGLE_hlsl_functionality1");
    return changed;
}
