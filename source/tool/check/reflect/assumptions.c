#include "tool/check/reflect/assumptions.h"

#include "support/bits.h"
#include "support/scan.h"
#include "tool/common/platform.h"

enum { MEMBER_NAME_MEMBER = 2, MEMBER_NAME_TEXT = 3, NAMED_LANES = 4 };

/* ---- Finding members ---- */

/* A part of a block. The matrix layout is inherited from the enclosing member. */
typedef struct Part {
    Instruction type;
    uint32_t offset, matrix_stride;
    bool is_row_major;
} Part;

static uint32_t element_stride(const Shader *shader, const Part *part) {
    if (part->type.opcode == OpTypeArray)
        return decoration(shader, result_of(part->type), DecorationArrayStride);
    if ((part->type.opcode == OpTypeVector) == part->is_row_major) return part->matrix_stride;
    return scalar_size(scalar_of_type(lane_type(shader, column_type(shader, part->type))));
}

static bool enter_element(const Shader *shader, Part *part, uint32_t index) {
    Opcode opcode = part->type.opcode;
    if (opcode != OpTypeArray && opcode != OpTypeMatrix && opcode != OpTypeVector) return false;
    Instruction length = follow(shader, part->type, ELEMENT_COUNT);
    uint32_t count = opcode != OpTypeArray         ? word_of(part->type, ELEMENT_COUNT)
                     : length.opcode == OpConstant ? word_of(length, CONSTANT_VALUE)
                                                   : ABSENT;
    part->offset += index * element_stride(shader, part);
    part->type = follow(shader, part->type, ELEMENT_TYPE);
    return index < count;
}

static void enter_field(const Shader *shader, Part *part, uint32_t index) {
    uint32_t id = result_of(part->type);
    part->offset += member_decoration(shader, id, index, DecorationOffset);
    part->matrix_stride = member_decoration(shader, id, index, DecorationMatrixStride);
    part->is_row_major =
        part->matrix_stride != ABSENT && member_decoration(shader, id, index, DecorationRowMajor) != ABSENT;
    part->type = follow(shader, part->type, FIRST_MEMBER + index);
}

/* How much of the key is the name at this position: 0 unless it is all of a step. */
static size_t match_name(Instruction name, uint32_t position, const char *key) {
    if (name.count <= position) return 0;
    const char *text = (const char *)&name.words[position];
    size_t length = strnlen(text, sizeof(uint32_t) * (name.count - position));
    return length && strncmp(key, text, length) == 0 && strchr(".[", key[length]) ? length : 0;
}

/* These return the rest of the key, or null. */
static const char *follow_field(const Shader *shader, Part *part, const char *key) {
    static const char LANE_NAMES[] = "xyzwrgba";
    const char *lane = part->type.opcode == OpTypeVector && *key ? strchr(LANE_NAMES, *key) : NULL;
    if (lane)
        return enter_element(shader, part, (uint32_t)(lane - LANE_NAMES) % NAMED_LANES) ? key + 1 : NULL;
    size_t longest = 0;
    uint32_t index = 0;
    FOR_EACH (Instruction, name, shader->instructions) {
        if (name.opcode != OpMemberName || word_of(name, NAME_TARGET) != result_of(part->type) ||
            match_name(name, MEMBER_NAME_TEXT, key) <= longest)
            continue;
        longest = match_name(name, MEMBER_NAME_TEXT, key);
        index = word_of(name, MEMBER_NAME_MEMBER);
    }
    if (longest) enter_field(shader, part, index);
    return longest ? key + longest : NULL;
}

static const char *follow_index(const Shader *shader, Part *part, const char *key) {
    uint32_t index = 0;
    return scan_number(&key, &index) && *key == ']' && enter_element(shader, part, index) ? key + 1 : NULL;
}

static bool follow_steps(const Shader *shader, Part *part, const char *key) {
    key = follow_field(shader, part, key);
    while (key && *key)
        key = *key == '.'   ? follow_field(shader, part, key + 1)
              : *key == '[' ? follow_index(shader, part, key + 1)
                            : NULL;
    Opcode lane = lane_type(shader, part->type).opcode;
    return key && (lane == OpTypeInt || lane == OpTypeFloat);
}

static bool follow_name(const Shader *shader, Instruction variable, const char *key, Part *part) {
    const Part block = {.type = pointee_of(shader, variable)};
    FOR_EACH (Instruction, name, shader->instructions) {
        uint32_t target = name.opcode == OpName ? word_of(name, NAME_TARGET) : ABSENT;
        if (target != result_of(variable) && target != result_of(block.type)) continue;
        size_t length = match_name(name, NAME_TEXT, key);
        *part = block;
        if (length && key[length] == '.' && follow_steps(shader, part, key + length + 1)) return true;
    }
    *part = block;
    return follow_steps(shader, part, key);
}

/* False if it is no block of either kind. */
static bool find_block(const Shader *shader, Instruction variable, AssumedMember *block) {
    uint32_t id = result_of(variable), storage = word_of(variable, VARIABLE_CLASS);
    if (variable.opcode != OpVariable ||
        (storage != StorageClassPushConstant && storage != StorageClassUniform))
        return false;
    block->set = storage == StorageClassUniform ? decoration(shader, id, DecorationDescriptorSet) : ABSENT;
    block->binding = storage == StorageClassUniform ? decoration(shader, id, DecorationBinding) : 0;
    return decoration(shader, result_of(pointee_of(shader, variable)), DecorationBlock) != ABSENT;
}

static bool read_place(const char *key, AssumedMember *place) {
    static const char PUSH_PREFIX[] = "push";
    place->set = ABSENT;
    if (strncmp(key, PUSH_PREFIX, strlen(PUSH_PREFIX)) == 0)
        key += strlen(PUSH_PREFIX);
    else if (!scan_number(&key, &place->set) || *key++ != ':' || !scan_number(&key, &place->binding))
        return false;
    return *key == '+' && read_number(key + 1, &place->offset);
}

static bool add_by_place(const Shader *shader, AssumedMember place, AssumedMembers *members) {
    FOR_EACH (Instruction, variable, shader->instructions) {
        AssumedMember block;
        if (!find_block(shader, variable, &block) || block.set != place.set || block.binding != place.binding)
            continue;
        PUSH(&shader->context->arena, *members, place);
        return true;
    }
    return false;
}

/* A vector has the value in every lane. */
static bool add_by_name(const Shader *shader, Assignment given, AssumedMembers *members) {
    bool is_found = false;
    FOR_EACH (Instruction, variable, shader->instructions) {
        AssumedMember member = {.text = given.text};
        Part part;
        if (!find_block(shader, variable, &member) || !follow_name(shader, variable, given.name, &part))
            continue;
        if (is_found)
            fail(shader->context, FAILURE_INVALID,
                 "%s: several blocks have a member '%s', so name the block too", shader->path, given.name);
        is_found = true;
        for (uint32_t lane = 0; lane < lane_count(part.type) && lane < NAMED_LANES; lane++) {
            member.offset = part.offset + (lane ? lane * element_stride(shader, &part) : 0);
            PUSH(&shader->context->arena, *members, member);
        }
    }
    return is_found;
}

static bool add_members(const Shader *shader, Assignment given, AssumedMembers *members) {
    AssumedMember place = {.text = given.text};
    return read_place(given.name, &place) ? add_by_place(shader, place, members)
                                          : add_by_name(shader, given, members);
}

AssumedMembers find_assumed_members(const Options *options, const Shader *const *shaders) {
    AssumedMembers members = {0};
    FOR_EACH (Assignment, given, options->assumptions) {
        bool is_found = add_members(shaders[SIDE_A], given, &members) ||
                        (shaders[SIDE_B] && add_members(shaders[SIDE_B], given, &members));
        if (!is_found && !is_folder(options->paths[SIDE_A]))
            fail(shaders[SIDE_A]->context, FAILURE_INVALID,
                 "no push constant or uniform block has a number or a vector '%s'", given.name);
    }
    return members;
}

/* ---- Filling them ---- */

static uint64_t parse_bound(Context *context, Scalar scalar, const char *start, size_t length) {
    const char *text = memcpy(NEW_ZEROED(&context->arena, char, length + 1), start, length);
    if (strchr(text, ',')) fail(context, FAILURE_INVALID, "'%s' is more than one value", text);
    return parse_value(context, scalar, &text);
}

/* Half of the values that lie outside a range go to its ends. */
static uint64_t confine(Context *context, Scalar scalar, uint64_t bits, const char *text) {
    enum { TO_LOW, TO_HIGH, CHOICES = 4 };
    const char *sign = strstr(text, "..");
    uint64_t low = parse_bound(context, scalar, text, sign ? (size_t)(sign - text) : strlen(text));
    if (!sign) return low;
    if (is_float(scalar)) fail(context, FAILURE_INVALID, "'%s' is a range, which needs an integer", text);
    uint64_t high = parse_bound(context, scalar, sign + 2, strlen(sign + 2));
    uint64_t mask = width_mask(8 * scalar_size(scalar)), span = (high - low) & mask;
    if (((bits - low) & mask) <= span) return bits;
    return bits % CHOICES == TO_LOW ? low : bits % CHOICES == TO_HIGH ? high : low + bits % (span + 1);
}

/* ABSENT if the entry point does not use the block. */
static uint32_t region_of(const Interface *interface, AssumedMember member) {
    if (member.set == ABSENT) return interface->push_constants;
    FOR_EACH (Binding, binding, interface->bindings)
        if (binding.set == member.set && binding.number == member.binding &&
            binding.type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER)
            return binding.first_region;
    return ABSENT;
}

void impose_assumptions(const Interface *interface, Contents contents, AssumedMembers members) {
    FOR_EACH (AssumedMember, member, members) {
        uint32_t index = region_of(interface, member);
        if (index == ABSENT) continue;
        const Region *region = region_at(interface, index);
        if (member.offset >= region->size || scalar_at(region, member.offset) == SCALAR_PADDING)
            fail(context_of(interface), FAILURE_INVALID, "%s: no member starts at offset %u of %s",
                 interface->shader->path, member.offset, region->name);
        Scalar scalar = scalar_at(region, member.offset);
        uint8_t *bytes = contents[index] + member.offset;
        store_scalar(bytes, scalar,
                     confine(context_of(interface), scalar, load_scalar(bytes, scalar), member.text));
    }
}
