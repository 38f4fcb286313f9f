/* What a module from an HLSL front end may hold that no other may. */
#ifndef HONE_PASS_HLSL_ILLEGAL_VALUES_H
#define HONE_PASS_HLSL_ILLEGAL_VALUES_H

#include "ir/ir.h"

/* By its OpSource. This one relies on the loader's checks alone. */
bool names_hlsl_as_source(const Module *module);

/* Does it keep a resource in a variable, choose one by a phi, or take one where an address is due? */
bool holds_illegal_values(const Module *module);

#endif
