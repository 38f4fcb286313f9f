// With a count there is a loop for the remainder, or none if it is constant; without, each copy keeps its test.
// flags: --loop-unroll-partial=4 --remarks
// fires: partial-unroll
// at-least: 4 OpLoopMerge
// at-most: 4 OpLoopMerge
// in-loop-at-least: 13 OpStore
// says: with a remainder
// says: with a test in each copy
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint n = src[t] & 31u, s = 0u;
    for (uint i = 3u; i < n; i += 2u) { s = s * 3u + i; dst[o + i] = s; }
    for (uint i = 0u; i < 10u; i++) dst[o + 40u + i] = s + i;
    for (uint x = 1u; x < n; x = x * 2u + 1u) dst[o + 64u + x] = s;
}
