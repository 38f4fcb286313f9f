/* What the layer does to each shader, as the settings ask. */
#ifndef HONE_LAYER_SHADER_POLICY_H
#define HONE_LAYER_SHADER_POLICY_H

#include "layer/shader/variants.h"

/* Checks the settings and reads the profile. Where one is wrong, it says so once and turns optimizing off. */
void begin_policy(Instance *instance);

/* A ChooseStrategy whose `user` is the Instance. */
Strategy choose_by_settings(void *user, const Stage *stage);

#endif
