/* Which lanes and members of each value are read. Demand flows backwards from the effects, through phis too.
 */
#ifndef HONE_PASS_VALUES_LANE_DEMAND_H
#define HONE_PASS_VALUES_LANE_DEMAND_H

#include "pass/values/split_phis.h"

#define ALL_PARTS UINT32_MAX

typedef struct LaneDemand {
    IdMap *masks;    /* a bit for each part that is read, or ALL_PARTS */
    IdMap *extracts; /* how many of a value's uses are extracts */
} LaneDemand;

/* In scratch memory. */
LaneDemand find_lane_demand(Function *function);

typedef struct LaneGlance {
    Module *module;
    IdMap *masks, *counts; /* the parts of each value that are read by name, and how many of its uses do so */
    InstVector extracts;   /* of loads and of other extracts, which can be trimmed whatever the demand is */
    bool carries_composite; /* a loop that has been entered has a phi with members */
} LaneGlance;

/* A first look, which fills `glance`. Most functions read all that they compute, and this finds that out in a
 * fraction of the time. */
bool may_have_dead_lanes(Function *function, LaneGlance *glance);

/* Does each lane of this vector depend only on the same lane of its operands? */
bool works_by_lane(const Module *module, InstId id);

static inline bool has_tracked_members(const Type *type) {
    return (type->kind == TYPE_VECTOR || type->kind == TYPE_MATRIX || is_aggregate(type)) && type->length &&
           type->length <= MAX_TRACKED_MEMBERS;
}

static inline uint32_t member_bit(const Module *module, InstId composite, uint32_t index) {
    const Type *type = type_of(module, composite);
    return has_tracked_members(type) && index < type->length ? 1u << index : ALL_PARTS;
}

/* Can it go if no part of it is read? If not, it needs its operands all the same. */
bool can_become_undefined(const Module *module, InstId id);

#endif
