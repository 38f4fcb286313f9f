// The loop reads the store, stores somewhere else each time, or returns before the store is overwritten.
// trap:
// at-least: 7 OpStore
#version 460
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[512]; uvec4 rows[128]; };

void main() {
    uint n = src[0] & 7u, i;
    dst[1] = 1u;
    for (i = 0u; i < n; i++) rows[i].x = dst[i];
    dst[1] = 2u;

    for (i = 16u;; i++) {
        dst[i] = 5u;
        if (i > 16u + n) break;
    }
    dst[i] = 6u;

    dst[40] = 3u;
    for (i = 0u; i < n; i++)
        if (src[i] > 100u) return;
    dst[40] = 4u;
}
