/* A failure unwinds inside the library. On Windows that takes tables which must survive the merging of the
 * static library's objects. */
#include <spirv-hone/hone.h>

int main(void) {
    hone_optimizer *optimizer = hone_create();
    hone_status status = hone_set_flag(optimizer, "--no-such-flag");
    hone_destroy(optimizer);
    return status != HONE_INVALID_ARGUMENT;
}
