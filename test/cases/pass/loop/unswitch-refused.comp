// A condition that differs between invocations stays in the loop, also where it does so only through a branch.
// flags: -O --loop-unswitch --remarks
// trap:
// at-most: 2 OpLoopMerge
// says: may differ between invocations
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint n = src[1] & 15u, steps = 0u;
    for (uint x = src[t] & 255u; x > 3u; x /= 3u) steps++;
    for (uint i = 0u; i < n; i++) {
        if (src[t] > 9u) dst[o + i] = i; else dst[o + 16u + i] += t;
        if (steps > 2u) dst[o + 32u + i] = i;
    }
}
