// No store here is dead: one arm keeps it, a load may see it, a return comes first, or the next iteration reads it.
// trap:
#version 460
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint a = src[t], table[4] = uint[](t, a, t, a);
    dst[o] = 1u;
    if (a > 9u) dst[o] = 2u;
    dst[o + 2u] = 3u;
    dst[o + 4u] = dst[o + 2u + (a & 1u)];
    dst[o + 2u] = 4u;
    for (uint i = 0u; i < (src[t + 4u] & 7u); i++) {
        dst[o + 8u + i] = table[i & 3u];
        table[(i + 1u) & 3u] = i;
    }
    dst[o + 5u] = 5u;
    if ((a & 2u) == 0u) return;
    dst[o + 5u] = 6u;
}
