#include "analysis/memory/block_members.h"

#include "analysis/memory/alias_roots.h"
#include "analysis/memory/layout.h"
#include "support/scan.h"

static const char PUSH_PREFIX[] = "push";

static bool is_block(const Module *module, InstId id) {
    if (opcode_of(module, id) != OpVariable || type_at(module, pointee_of(module, id))->kind != TYPE_STRUCT)
        return false;
    uint32_t storage = variable_storage(module, id);
    return storage == StorageClassPushConstant ||
           (storage == StorageClassUniform && is_uniform_block(module, id));
}

static BlockMember whole_block(const Module *module, InstId variable) {
    return (BlockMember){.variable = variable, .type = pointee_of(module, variable)};
}

BlockMembers list_blocks(Module *module) {
    BlockMembers blocks = {0};
    FOR_EACH (InstId, id, module->sections[SECTION_GLOBALS])
        if (is_block(module, id)) PUSH(module->scratch, blocks, whole_block(module, id));
    return blocks;
}

bool enter_member(const Module *module, BlockMember *member, uint32_t index) {
    const Type *type = type_at(module, member->type);
    uint32_t length = is_array(type) ? current_length(module, member->type) : type->length;
    TypeId inner = index < length ? member_type(module, member->type, index) : NO_TYPE;
    if (!inner || member->depth == MAX_MEMBER_DEPTH) return false;
    member->path[member->depth++] = index;
    member->type = inner;
    return true;
}

/* Its end is 0 if that is not known, and its start too if a decoration is missing. */
static ByteRange bytes_of(const Module *module, const BlockMember *member) {
    ByteRange range = {0};
    find_byte_range(module, pointee_of(module, member->variable), member->path, member->depth, &range);
    return range;
}

bool offset_in_block(const Module *module, const BlockMember *member, uint32_t *offset) {
    ByteRange range = bytes_of(module, member);
    *offset = (uint32_t)range.start;
    return range.end != 0;
}

/* ---- From a value ---- */

/* A path that is found from its end. */
typedef struct ReversedPath {
    uint32_t count, indexes[MAX_MEMBER_DEPTH];
} ReversedPath;

static bool prepend(ReversedPath *path, uint64_t index) {
    if (path->count == MAX_MEMBER_DEPTH || index > UINT32_MAX) return false;
    path->indexes[path->count++] = (uint32_t)index;
    return true;
}

/* These two give NO_INST where the trail is lost. */
static InstId trace_to_load(const Module *module, InstId value, ReversedPath *path) {
    for (; opcode_of(module, value) != OpLoad; value = extract_composite(module, value)) {
        if (opcode_of(module, value) == OpCopyLogical) continue;
        if (opcode_of(module, value) != OpCompositeExtract) return NO_INST;
        for (uint32_t i = inst_at(module, value)->literal_count; i--;)
            if (!prepend(path, literal(module, value, i))) return NO_INST;
    }
    return memory_access_mask(module, value) & PINNING_MEMORY_OPERANDS ? NO_INST : value;
}

static InstId trace_to_root(const Module *module, InstId pointer, ReversedPath *path) {
    for (; derives_pointer(opcode_of(module, pointer)); pointer = chain_base(module, pointer)) {
        uint64_t index;
        for (uint32_t i = chain_index_count(module, pointer); i--;)
            if (!scalar_constant(module, chain_index(module, pointer, i), &index) || !prepend(path, index))
                return NO_INST;
    }
    return pointer;
}

bool find_loaded_member(const Module *module, InstId value, uint32_t lane, BlockMember *member) {
    if (opcode_of(module, value) == OpVectorShuffle) {
        uint32_t left_lanes = type_of(module, left_operand(module, value))->length;
        lane = literal(module, value, lane);
        value = lane < left_lanes ? left_operand(module, value) : right_operand(module, value);
        if (lane >= left_lanes) lane -= left_lanes;
    }
    ReversedPath path = {0};
    if (type_of(module, value)->kind == TYPE_VECTOR) prepend(&path, lane);
    InstId load = trace_to_load(module, value, &path);
    InstId root = load ? trace_to_root(module, load_pointer(module, load), &path) : NO_INST;
    if (!is_block(module, root)) return false;
    *member = whole_block(module, root);
    while (path.count)
        if (!enter_member(module, member, path.indexes[--path.count])) return false;
    return type_at(module, member->type)->lanes == 1;
}

/* ---- From a place ---- */

typedef struct Place {
    bool is_push_constant;
    uint32_t set, binding, offset;
} Place;

static uint32_t decoration_or_zero(const Module *module, InstId variable, uint32_t kind) {
    InstId decoration = find_decoration(module, variable, kind);
    return decoration ? decoration_value(module, decoration) : 0;
}

static Place place_of_block(const Module *module, InstId variable) {
    if (variable_storage(module, variable) == StorageClassPushConstant)
        return (Place){.is_push_constant = true};
    return (Place){.set = decoration_or_zero(module, variable, DecorationDescriptorSet),
                   .binding = decoration_or_zero(module, variable, DecorationBinding)};
}

static bool read_place(const char *key, Place *place) {
    *place = (Place){.is_push_constant = strncmp(key, PUSH_PREFIX, strlen(PUSH_PREFIX)) == 0};
    if (place->is_push_constant)
        key += strlen(PUSH_PREFIX);
    else if (!scan_number(&key, &place->set) || *key++ != ':' || !scan_number(&key, &place->binding))
        return false;
    return *key == '+' && read_number(key + 1, &place->offset);
}

bool is_member_place(const char *key) { return read_place(key, &(Place){0}); }

/* Narrows `member` to the scalar in it that starts at an offset. Columns may be interleaved, so it may have
 * to try several parts. MAX_MEMBER_DEPTH bounds the recursion. */
static bool descend_to_offset(const Module *module, BlockMember *member, uint32_t offset) {
    const Type *type = type_at(module, member->type);
    ByteRange bytes = bytes_of(module, member);
    if (offset < bytes.start || (bytes.end && offset >= bytes.end)) return false;
    if (type->lanes == 1) return bytes.end && bytes.start == offset;
    if (is_array(type)) {
        uint32_t stride = array_stride(module, member->type);
        return stride && enter_member(module, member, (offset - (uint32_t)bytes.start) / stride) &&
               descend_to_offset(module, member, offset);
    }
    BlockMember whole = *member;
    for (uint32_t i = 0; enter_member(module, member, i); i++, *member = whole)
        if (descend_to_offset(module, member, offset)) return true;
    return false;
}

static bool follow_place(const Module *module, BlockMember *member, Place place) {
    Place block = place_of_block(module, member->variable);
    return block.is_push_constant == place.is_push_constant && block.set == place.set &&
           block.binding == place.binding && descend_to_offset(module, member, place.offset);
}

void append_place(Text *text, const Module *module, InstId variable, uint32_t offset) {
    Place place = place_of_block(module, variable);
    if (place.is_push_constant)
        append_text(text, "%s", PUSH_PREFIX);
    else
        append_text(text, "%u:%u", place.set, place.binding);
    append_text(text, "+%u", offset);
}

void append_member_place(Text *text, const Module *module, const BlockMember *member) {
    append_place(text, module, member->variable, (uint32_t)bytes_of(module, member).start);
}

/* ---- From a name ---- */

static const char LANE_NAMES[] = "xyzwrgba";
enum { NAMED_LANES = 4 };

/* How much of the key is this name: 0 unless it is all of a step. Names may hold dots themselves. */
static size_t match_name(const char *key, const char *name) {
    size_t length = name ? strlen(name) : 0;
    return length && strncmp(key, name, length) == 0 && strchr(".[", key[length]) ? length : 0;
}

static size_t match_field(const Module *module, const Type *type, const char *key, uint32_t *index) {
    size_t longest = 0;
    FOR_EACH_ANNOTATION (annotation, module, type->declaration) {
        if (opcode_of(module, annotation) != OpMemberName) continue;
        size_t length = match_name(key, literal_string(module, annotation, 1));
        if (length <= longest) continue;
        longest = length;
        *index = annotated_member(module, annotation);
    }
    return longest;
}

/* Reads one step, and returns the rest of the key, or null. */
static const char *read_step(const Module *module, const BlockMember *member, const char *key,
                             uint32_t *index) {
    const Type *type = type_at(module, member->type);
    if (member->depth && *key++ == '[')
        return type->kind != TYPE_STRUCT && scan_number(&key, index) && *key == ']' ? key + 1 : NULL;
    if (member->depth && key[-1] != '.') return NULL;
    const char *lane = type->kind == TYPE_VECTOR && *key ? strchr(LANE_NAMES, *key) : NULL;
    if (lane) *index = (uint32_t)(lane - LANE_NAMES) % NAMED_LANES;
    size_t length = lane ? 1 : match_field(module, type, key, index);
    return length ? key + length : NULL;
}

static bool follow_steps(const Module *module, BlockMember *member, const char *key) {
    do {
        uint32_t index = 0;
        key = read_step(module, member, key, &index);
        if (!key || !enter_member(module, member, index)) return false;
    } while (*key);
    return true;
}

static bool follow_name(const Module *module, BlockMember *member, const char *key) {
    const BlockMember block = *member;
    const InstId owners[] = {block.variable, type_at(module, block.type)->declaration};
    for (size_t i = 0; i < COUNT_OF(owners); i++, *member = block) {
        size_t length = match_name(key, name_of(module, owners[i]));
        if (length && key[length] == '.' && follow_steps(module, member, key + length + 1)) return true;
    }
    return follow_steps(module, member, key);
}

BlockMembers find_members(Module *module, const char *key) {
    Place place;
    bool is_place = read_place(key, &place);
    BlockMembers blocks = list_blocks(module), found = {0};
    FOR_EACH (BlockMember, member, blocks)
        if (is_place ? follow_place(module, &member, place) : follow_name(module, &member, key))
            PUSH(module->scratch, found, member);
    return found;
}

static const char *name_of_field(const Module *module, const Type *type, uint32_t index) {
    FOR_EACH_ANNOTATION (annotation, module, type->declaration)
        if (opcode_of(module, annotation) == OpMemberName && annotated_member(module, annotation) == index)
            return literal_string(module, annotation, 1);
    return "";
}

bool append_member_name(Text *text, const Module *module, const BlockMember *member) {
    TypeId whole = pointee_of(module, member->variable);
    for (uint32_t i = 0; i < member->depth; whole = member_type(module, whole, member->path[i++])) {
        const Type *type = type_at(module, whole);
        uint32_t index = member->path[i];
        if (type->kind == TYPE_STRUCT) {
            const char *name = name_of_field(module, type, index);
            if (!*name) return false;
            append_text(text, "%s", i ? "." : "");
            append_escaped(text, name, ESCAPE_TERMINAL);
        } else if (type->kind == TYPE_VECTOR && index < NAMED_LANES) {
            append_text(text, ".%c", LANE_NAMES[index]);
        } else {
            append_text(text, "[%u]", index);
        }
    }
    return true;
}

const char *name_of_block(const Module *module, InstId variable) {
    const char *name = name_of(module, variable);
    if (!name || !*name) name = name_of(module, type_at(module, pointee_of(module, variable))->declaration);
    return name && *name ? name : NULL;
}
