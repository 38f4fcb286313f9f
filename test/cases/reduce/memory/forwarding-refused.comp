// Each reload follows a write that may reach it: by an unknown index, in one arm, round a back edge, or atomic.
// trap:
#version 460
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint a = src[t], j = src[t + 4u] & 1u;
    dst[o] = a;
    dst[o + j] = 5u;
    dst[o + 8u] = dst[o];
    dst[o + 2u] = a;
    if (j == 1u) dst[o + 2u] = ~a;
    dst[o + 9u] = dst[o + 2u];
    dst[o + 3u] = a;
    for (uint i = 0u; i < (src[t + 8u] & 7u); i++) {
        dst[o + 16u + i] = dst[o + 3u];
        dst[o + 3u] = i;
    }
    dst[o + 4u] = a;
    atomicAdd(dst[o + 4u], 3u);
    dst[o + 10u] = dst[o + 4u];
}
