/* Writing shaders to the folder that the settings name. */
#ifndef HONE_LAYER_SHADER_DUMP_H
#define HONE_LAYER_SHADER_DUMP_H

#include "layer/shader/optimize.h"

/* Writes the original, what became of it, and a response file with the constants and the flags.
 * `constants` is from spell_constants(). */
void dump_variant(const Instance *instance, const Shader *shader, const char *constants, const char *flags,
                  const Outcome *outcome);

#endif
