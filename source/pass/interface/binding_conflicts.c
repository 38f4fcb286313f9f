/* Renumbers bindings until no entry point uses two resources at the same one.
 *
 *     0: image, 0: sampler, 1: buffer, 5: image    ->    0: image, 1: sampler, 2: buffer, 5: image
 *
 * One sweep in the order of the old bindings, with a sampler after its image. Each resource moves past the
 * last one of every entry point that uses it, so the order stays. Resources that nothing uses keep their
 * numbers.
 *
 * Changes only decorations.
 */
#include "analysis/module/entry_points.h"
#include "pass/interface/bindings.h"
#include "pass/pass.h"

#include <stdlib.h>

typedef struct Resource {
    InstId variable;
    Binding binding;
    uint64_t rank;           /* among those of one binding */
    WordVector entry_points; /* the positions of those that use it */
} Resource;

typedef VECTOR(Resource) Resources;

static int compare_numbers(uint64_t a, uint64_t b) { return (a > b) - (a < b); }

static int compare_resources(const void *left, const void *right) {
    const Resource *a = left, *b = right;
    if (a->binding.set != b->binding.set) return compare_numbers(a->binding.set, b->binding.set);
    if (a->binding.number != b->binding.number) return compare_numbers(a->binding.number, b->binding.number);
    return a->rank != b->rank ? compare_numbers(a->rank, b->rank) : compare_numbers(a->variable, b->variable);
}

/* Samplers come last, and the rest go by their ids in the input. */
static uint64_t rank_of(const Module *module, InstId variable) {
    bool is_sampler = opcode_of(module, descriptor_type(module, variable)) == OpTypeSampler;
    return (uint64_t)is_sampler << 32 | inst_at(module, variable)->source_id;
}

static Resources find_resources(Module *module, InstVector entries) {
    Resources resources = {0};
    IdMap *positions = new_map(module);
    FOR_EACH (InstId, entry_point, entries) {
        InstVector variables = variables_used_by(module, entry_point);
        FOR_EACH (InstId, variable, variables) {
            Binding binding;
            if (!find_binding(module, variable, &binding)) continue;
            if (!map_get(positions, variable)) {
                PUSH(module->scratch, resources,
                     ((Resource){variable, binding, rank_of(module, variable), {0}}));
                map_set(positions, variable, resources.count);
            }
            PUSH(module->scratch, resources.items[map_get(positions, variable) - 1].entry_points,
                 entry_point_index);
        }
    }
    if (resources.count) qsort(resources.items, resources.count, sizeof(Resource), compare_resources);
    return resources;
}

bool resolve_binding_conflicts(Module *module) {
    InstVector entries = entry_points(module);
    Resources resources = find_resources(module, entries);
    /* By entry point: the set in the high half, and its first free binding in the low half. */
    uint64_t *first_free = NEW_ZEROED(module->scratch, uint64_t, entries.count);
    bool changed = false;
    FOR_EACH (Resource, resource, resources) {
        uint64_t old = (uint64_t)resource.binding.set << 32 | resource.binding.number, place = old;
        FOR_EACH (uint32_t, entry, resource.entry_points)
            if (first_free[entry] > place) place = first_free[entry];
        if ((uint32_t)place == UINT32_MAX)
            fail(module->context, FAILURE_LIMIT, "descriptor set %u has run out of binding numbers",
                 resource.binding.set);
        FOR_EACH (uint32_t, entry, resource.entry_points) first_free[entry] = place + 1;
        if (place == old) continue;
        set_decoration(module, resource.variable, DecorationBinding, (uint32_t)place);
        changed = true;
    }
    return changed;
}
