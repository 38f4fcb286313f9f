/* For the passes that replace one variable by several. */
#ifndef HONE_PASS_INTERFACE_VARIABLE_PARTS_H
#define HONE_PASS_INTERFACE_VARIABLE_PARTS_H

#include "ir/ir.h"

/* A global variable with the storage class and the decorations of `whole`, and no name. `initializer` may be
 * NO_INST. */
InstId add_part_variable(Module *module, InstId whole, TypeId pointee, InstId initializer);

/* Gives `part` the name of `whole` with a suffix, if `whole` has a name. They may be the same. */
void name_after(Module *module, InstId part, InstId whole, const char *suffix_format, ...) PRINTF_LIKE(4, 5);

#endif
