/* How many bytes a type may take in an explicit layout, before it runs into the next member or element. */
#ifndef HONE_ANALYSIS_MEMORY_LAYOUT_ROOM_H
#define HONE_ANALYSIS_MEMORY_LAYOUT_ROOM_H

#include "ir/ir.h"

/* The least room that any of these declarations gives each type. They are in the module's order. */
IdMap *find_rooms(Module *module, const InstVector *declarations);

/* Would this many elements take more room than the array has? The last one's padding does not count. */
bool outgrows_room(const Module *module, const IdMap *rooms, InstId array, uint64_t length);

#endif
