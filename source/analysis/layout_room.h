/* How many bytes a type may take in an explicit layout, before it runs into the next member or element. */
#ifndef HONE_ANALYSIS_LAYOUT_ROOM_H
#define HONE_ANALYSIS_LAYOUT_ROOM_H

#include "ir/ir.h"

/* The least room that any of these declarations gives each type. They are in the module's order. */
IdMap *find_rooms(Module *module, const InstVector *declarations);

typedef enum Fit {
    FIT_SURELY,
    FIT_PERHAPS, /* the last element starts in the room; in a scalar layout, its padding may lie outside */
    FIT_NEVER
} Fit;

/* How the array would fit its room, with this many elements. */
Fit fit_of_array(const Module *module, const IdMap *rooms, InstId array, uint64_t length);

#endif
