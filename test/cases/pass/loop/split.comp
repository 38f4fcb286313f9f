// A branch goes with its statement, a result comes from its own loop, and a later statement may have to run first.
// flags: -O --disable=partial-unroll --loop-fission=1
// fires: split
// at-least: 4 OpLoopMerge
// flags: -O --disable=partial-unroll --loop-fission=100
// trap:
// at-most: 2 OpLoopMerge
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint n = src[t] & 31u, s = 1u;
    for (uint i = 0u; i < n; i++) {
        s = s * 5u + src[i];
        if (src[i + 32u] > t) dst[o + i] = i;
    }
    dst[o + 40u] = s;
    for (uint i = 0u; i <= n; i++) {
        dst[o + 64u + i] = dst[o + 128u + i] + 1u;
        dst[o + 129u + i] = src[i] * 3u;
    }
}
