// A vector that starts as a broadcast gets different lanes on the way round its loop.
// trap:
// at-least: 1 OpPhi
#version 460
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[512]; uvec4 rows[128]; };

void main() {
    uvec4 v = uvec4(src[0]), w = v;
    for (uint i = 0u; i < (src[3] & 7u); i++) {
        v *= 3u;
        if (src[i] > 5u) v += uvec4(1u, 1u, 1u, 2u);
        w.y ^= src[i];
    }
    rows[0] = v;
    rows[1] = w;
}
