// With no hint, a loop goes where its body folds away, and stays where it would only grow or an index stays variable.
// flags: -O --remarks
// fires: unroll
// at-least: 2 OpLoopMerge
// at-most: 2 OpLoopMerge
// says: which makes it smaller
// says: it would grow
// flags: -Os
// trap:
// no-growth:
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint product = 1u, a[4];
    for (uint i = 1u; i <= 10u; i++) product *= i;
    for (uint i = 0u; i < 16u; i++) dst[o + i] = src[t + i] * product;
    for (uint i = 0u; i < 4u; i++) a[i] = (src[t + 4u * i] >> 3) * (src[t + i] | 5u);
    dst[o + 20u] = a[src[t] & 3u];
}
