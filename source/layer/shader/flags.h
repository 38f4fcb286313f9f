/* Flags as users write them: one text, with white space between them. */
#ifndef HONE_LAYER_SHADER_FLAGS_H
#define HONE_LAYER_SHADER_FLAGS_H

#include <spirv-hone/hone.h>

/* The other stages, the pipeline layout and the program's queries all go by the original's interface. */
#define LAYER_FLAGS "--for-driver --preserve-bindings --preserve-interface"

#define WHITE_SPACE " \t\r\n"

typedef enum Recipes { WITH_RECIPES, WITHOUT_RECIPES /* -O and -Os */ } Recipes;

/* One of the flags that gives specialization constants their values, or null. Where the layer leaves the
 * constants to the driver, it would override the pipeline. */
const char *find_constants_flag(const char *flags);

/* Makes an optimizer with the layer's own flags and then these. It is to be destroyed even if this fails. */
hone_status create_optimizer(const char *flags, Recipes recipes, hone_optimizer **optimizer);

/* Why a call failed. The text lives like that of hone_message(). */
const char *describe_failure(const hone_optimizer *optimizer, hone_status status);

#endif
