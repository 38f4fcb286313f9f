/* Takes the shader that the build embedded, and strips its names with the library. */
#include <spirv-hone/hone.h>
#include <stdio.h>

#include "tint.frag.h"

int main(void) {
    hone_optimizer *optimizer = hone_create();
    if (!optimizer) return 1;

    const uint32_t *stripped = NULL;
    size_t count = sizeof tint_frag / sizeof tint_frag[0], stripped_count = 0;
    hone_status status = hone_set_flag(optimizer, "--strip-debug");
    if (status == HONE_OK) status = hone_run(optimizer, tint_frag, count, &stripped, &stripped_count);

    if (status == HONE_OK)
        printf("%zu words embedded, %zu without names\n", count, stripped_count);
    else
        fprintf(stderr, "tint.frag: %s\n", hone_message(optimizer));
    hone_destroy(optimizer);
    return status == HONE_OK ? 0 : 1;
}
