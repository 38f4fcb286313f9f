/* Moves the members of one struct to the lowest offsets that a set of layout rules allows.
 *
 *     struct { float a; (offset 32) vec2 b; }    ->    struct { float a; (offset 8) vec2 b; }
 *
 * Only the struct's own offsets change: strides and nested structs stay, and a member takes the room that
 * they or the rules give it, whichever is more. No member may move up, since the struct could then overlap
 * what follows it.
 *
 * Changes only decorations.
 */
#include "analysis/memory/layout.h"
#include "pass/pass.h"

typedef struct Rule {
    const char *name;
    LayoutRules rules;
    LayoutRules array_rules; /* for matrices and arrays of plain numbers */
} Rule;

/* The names and meanings are spirv-opt's. Its HLSL rule aligns as std140 does, but lets a member use the
 * padding at the end of an array or a matrix. Whether a language allows explicit offsets makes no difference
 * here. */
static const Rule RULES[] = {{"std140", LAYOUT_STD140, LAYOUT_STD140},
                             {"std140EnhancedLayout", LAYOUT_STD140, LAYOUT_STD140},
                             {"std430", LAYOUT_STD430, LAYOUT_STD430},
                             {"std430EnhancedLayout", LAYOUT_STD430, LAYOUT_STD430},
                             {"hlslCbuffer", LAYOUT_STD140, LAYOUT_HLSL_CBUFFER},
                             {"hlslCbufferPackOffset", LAYOUT_STD140, LAYOUT_HLSL_CBUFFER},
                             {"scalar", LAYOUT_SCALAR, LAYOUT_SCALAR},
                             {"scalarEnhancedLayout", LAYOUT_SCALAR, LAYOUT_SCALAR}};

/* The value is NAME:RULE, and a name may hold colons. */
static const Rule *rule_of(const char *value) {
    const char *colon = strrchr(value, ':');
    for (size_t i = 0; colon && colon != value && i < COUNT_OF(RULES); i++)
        if (strcmp(colon + 1, RULES[i].name) == 0) return &RULES[i];
    return NULL;
}

const char *pack_named_struct_syntax(const char *value) {
    return rule_of(value) ? NULL : "NAME:RULE, with std140, std430, scalar or hlslCbuffer for the rule";
}

/* A front end may declare a struct twice, with a layout for buffers and without one for locals. */
static TypeId find_struct(const Module *module, const char *name, size_t length) {
    TypeId found = NO_TYPE;
    FOR_EACH (InstId, id, module->sections[SECTION_GLOBALS]) {
        const char *own = opcode_of(module, id) == OpTypeStruct ? name_of(module, id) : NULL;
        if (!own || strncmp(own, name, length) != 0 || own[length]) continue;
        found = declared_type(module, id);
        if (find_member_decoration(module, id, 0, DecorationOffset)) break;
    }
    return found;
}

typedef struct Packer {
    Module *module;
    TypeId structure;
    Packing packing, array_packing;
} Packer;

/* The size is 0 if it is not known. */
static Footprint member_footprint(const Packer *packer, uint32_t member) {
    const Module *module = packer->module;
    TypeId type = member_type(module, packer->structure, member);
    MatrixLayout matrix = matrix_layout(module, packer->structure, member);
    Footprint footprint = footprint_of(&packer->packing, type, matrix.is_row_major);
    bool holds_structs = type_at(module, innermost_element(module, type))->kind == TYPE_STRUCT;
    if (!holds_structs) footprint.size = footprint_of(&packer->array_packing, type, matrix.is_row_major).size;
    uint64_t declared = reserved_size(module, type, matrix),
             size = declared > footprint.size ? declared : footprint.size;
    if (holds_structs) size = next_offset(packer->packing.rules, size, footprint);
    footprint.size = declared && size <= UINT32_MAX ? (uint32_t)size : 0;
    return footprint;
}

static bool pack_members(const Packer *packer, const char *name) {
    Module *module = packer->module;
    bool changed = false;
    uint64_t end = 0;
    for (uint32_t member = 0, old; member_offset(module, packer->structure, member, &old); member++) {
        Footprint footprint = member_footprint(packer, member);
        uint64_t offset = next_offset(packer->packing.rules, end, footprint);
        if (offset > old)
            fail(module->context, FAILURE_MISFIT,
                 "cannot pack '%.100s': member %u would move up from offset %u to %llu", name, member, old,
                 (unsigned long long)offset);
        set_member_decoration(module, type_at(module, packer->structure)->declaration, member,
                              DecorationOffset, (uint32_t)offset);
        changed |= offset != old;
        /* What follows an array of a specialized length stays where it is. */
        if (!footprint.size) break;
        end = offset + footprint.size;
    }
    return changed;
}

bool pack_named_struct(Module *module, const char *value) {
    const Rule *rule = rule_of(value);
    size_t length = strlen(value) - strlen(rule->name) - 1;
    TypeId structure = find_struct(module, value, length);
    if (!structure)
        fail(module->context, FAILURE_MISFIT, "cannot pack '%.100s': no struct has that name", value);
    module->assumptions.count = 0; /* they go by offset */
    return pack_members(
        &(Packer){module, structure, pack_types(module, rule->rules), pack_types(module, rule->array_rules)},
        value);
}
