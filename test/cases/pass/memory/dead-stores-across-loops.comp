// A store before or in a loop that cannot read it is overwritten after the loop.
// fires: dead-stores
// at-most: 3 OpStore
#version 460
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[512]; uvec4 rows[128]; };

void main() {
    uint n = src[0] & 7u, j = src[1] & 7u;
    dst[j] = 1u;
    for (uint i = 0u; i < n; i++) {
        dst[j + 1u] = i;
        rows[i].x += src[i];
    }
    dst[j] = 2u;
    dst[j + 1u] = 3u;
}
