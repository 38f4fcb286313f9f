/* For a pass that has changed types in place. */
#ifndef HONE_PASS_CLEANUP_DUPLICATES_H
#define HONE_PASS_CLEANUP_DUPLICATES_H

#include "ir/ir.h"

/* Merges the types and constants that have become equal, but for structs and arrays, and interns them anew.
 */
void merge_types_without_identity(Module *module);

#endif
