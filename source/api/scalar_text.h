/* Values of scalar types as users write them. The locale plays no part. */
#ifndef HONE_API_SCALAR_TEXT_H
#define HONE_API_SCALAR_TEXT_H

#include "ir/core/module.h"
#include "support/text.h"

/* Gives zero-extended bits. False unless the whole text is a value that fits the type:
 *
 *     bool       true  false  1  0
 *     integer    42  -7  0xff           hexadecimal gives the bits, so it may set the sign
 *     float      1  -2.5e-3  0x1.8p1  inf  -inf  nan
 *     any        bits0x3f80             the low bits of a pattern; for a bool, whether any is set
 */
bool parse_scalar(const char *text, const Type *type, uint32_t width, uint64_t *bits);

/* Such as "uint32 = 4". */
void append_scalar(Text *text, const Type *type, uint32_t width, uint64_t bits);

#endif
