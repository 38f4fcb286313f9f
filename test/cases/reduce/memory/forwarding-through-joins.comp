// Stores on different ways into a block reach a later load through a phi, and a store on another way hides nothing.
// fires: memory
// at-most: 3 OpLoad
#version 460
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[512]; uvec4 rows[128]; };

void main() {
    uint a = src[0], b = src[1], i = src[2] & 15u;
    if (a > 9u) {
        dst[i] = a;
        dst[i + 16u] = 1u;
    } else {
        dst[i] = b;
        dst[i + 32u] = 2u;
    }
    rows[0].x = dst[i];

    dst[100] = a;
    if (b > 3u) {
        if ((a & 1u) == 0u) dst[100] = b;
        dst[101] = 3u;
    }
    switch (b & 7u) {
    case 1u: dst[100] = 8u; break;
    case 2u: dst[102] = 9u;
    case 3u: dst[103] = dst[100]; break;
    }
    rows[0].y = dst[100];

    dst[110] = b;
    if (a == b) {
        dst[110] = 5u;
        return;
    }
    rows[0].z = dst[110];
}
