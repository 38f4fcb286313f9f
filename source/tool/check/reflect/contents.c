#include "tool/check/reflect/contents.h"

Contents new_contents(const Interface *interface) {
    Arena *arena = &context_of(interface)->arena;
    uint8_t **contents = NEW_ARRAY(arena, uint8_t *, interface->regions.count);
    for (uint32_t i = 0; i < interface->regions.count; i++)
        contents[i] = NEW_ZEROED(arena, uint8_t, region_at(interface, i)->size + sizeof(uint64_t));
    return contents;
}

/* Two triangles for each quarter of the target. They wind in opposite ways, so both faces are seen. */
static void fill_triangles(uint8_t *bytes) {
    static const float CORNERS[6][2] = {{0, 0}, {1, 0}, {0, 1}, {1, 1}, {1, 0}, {0, 1}};
    for (uint32_t vertex = 0; vertex < 3 * DRAW_COUNT; vertex++) {
        uint32_t quarter = vertex / 6;
        const float *corner = CORNERS[vertex % 6];
        const float position[COMPONENTS] = {corner[0] - (float)(quarter & 1),
                                            corner[1] - (float)(quarter >> 1), (float)(vertex + 4) / 32, 1};
        memcpy(bytes + vertex * sizeof position, position, sizeof position);
    }
}

static Random random_for(const Region *region, uint64_t seed) {
    Random random = {seed};
    for (const char *letter = region->name; *letter; letter++)
        random.state = next_random(&random) + (uint8_t)*letter;
    return random;
}

static void fill_seeded(const Region *region, uint8_t *bytes, uint64_t seed,
                        const Distribution *distribution) {
    Random random = random_for(region, seed);
    FOR_EACH_SCALAR (offset, region) {
        Scalar scalar = scalar_at(region, offset);
        if (scalar != SCALAR_PADDING)
            store_scalar(bytes + offset, scalar, draw_scalar(&random, scalar, distribution));
    }
}

void fill_contents(const Interface *interface, Contents contents, uint64_t seed,
                   const Distribution *distribution) {
    static const Distribution DEPTHS = {.least = 0, .greatest = 1};
    for (uint32_t i = 0; i < interface->regions.count; i++) {
        const Region *region = region_at(interface, i);
        memset(contents[i], region->filling == FILL_BLANK ? BLANK_BYTE : 0, region->size);
        if (region->filling == FILL_TRIANGLES) fill_triangles(contents[i]);
        if (region->filling == FILL_SEEDED && distribution)
            fill_seeded(region, contents[i], seed, distribution);
        if (region->filling == FILL_DEPTHS && distribution) fill_seeded(region, contents[i], seed, &DEPTHS);
    }
}

static void assign_input(const Interface *interface, Contents contents, Assignment input) {
    FOR_EACH (Slot, slot, interface->inputs) {
        if (slot.location != input.number) continue;
        uint32_t size = scalar_size(slot.scalar);
        for (uint32_t component = 0; component < COMPONENTS && *input.text; component++) {
            uint64_t bits = parse_value(context_of(interface), slot.scalar, &input.text);
            for (uint32_t at = component * size; at < region_at(interface, slot.region)->size;
                 at += COMPONENTS * size)
                store_scalar(contents[slot.region] + at, slot.scalar, bits);
        }
        if (*input.text) fail(context_of(interface), FAILURE_INVALID, "an input has at most four components");
        return;
    }
    fail(context_of(interface), FAILURE_INVALID, "%s: no input has location %u", interface->shader->path,
         input.number);
}

void assign_inputs(const Interface *interface, Contents contents, const Assignments *inputs) {
    FOR_EACH (Assignment, input, *inputs) assign_input(interface, contents, input);
}

void assign_push_constants(const Interface *interface, Contents contents, const Assignments *given) {
    const Region *region =
        interface->push_constants == ABSENT ? NULL : region_at(interface, interface->push_constants);
    FOR_EACH (Assignment, values, *given) {
        for (uint32_t offset = values.number; *values.text;) {
            if (!region || offset >= region->size || scalar_at(region, offset) == SCALAR_PADDING)
                fail(context_of(interface), FAILURE_INVALID, "%s: no push constant starts at offset %u",
                     interface->shader->path, offset);
            Scalar scalar = scalar_at(region, offset);
            store_scalar(contents[interface->push_constants] + offset, scalar,
                         parse_value(context_of(interface), scalar, &values.text));
            offset += scalar_size(scalar);
        }
    }
}

void perturb_contents(const Interface *interface, Contents from, Contents to, uint64_t seed) {
    for (uint32_t i = 0; i < interface->regions.count; i++) {
        const Region *region = region_at(interface, i);
        Random random = random_for(region, seed);
        memcpy(to[i], from[i], region->size);
        if (region->filling != FILL_SEEDED) continue;
        FOR_EACH_SCALAR (offset, region) {
            Scalar scalar = scalar_at(region, offset);
            store_scalar(to[i] + offset, scalar,
                         perturb_scalar(&random, scalar, load_scalar(from[i] + offset, scalar)));
        }
    }
}
