// One way into the block leaves the memory unknown: by not storing, by another index, or by going round a loop.
// trap:
// at-least: 6 OpLoad
#version 460
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[512]; uvec4 rows[128]; };

void main() {
    uint a = src[0], b = src[1], i = src[2] & 3u;
    if (a > 9u) dst[0] = a;
    rows[0].x = dst[0];

    if (b > 9u) {
        dst[1] = a;
    } else {
        dst[1] = b;
        dst[i] = 7u;
    }
    rows[0].y = dst[1];

    if (a > b) {
        dst[8] = a;
        dst[20] = 1u;
    } else {
        dst[8] = b;
    }
    for (uint k = 0u; k < (a & 7u); k++) {
        rows[k + 1u].x = dst[8];
        dst[8u + (k & i)] = k;
    }
}
