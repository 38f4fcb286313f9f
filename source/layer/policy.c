#include "layer/policy.h"

Strategy choose_by_settings(void *user, const Stage *stage) {
    const Instance *instance = user;
    (void)stage;
    return (Strategy){instance->settings.flags ? instance->settings.flags : "-O", FREEZE_WHERE_IT_PAYS};
}
