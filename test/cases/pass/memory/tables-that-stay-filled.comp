// The source of one table changes before the read, and the other depends on its earlier elements.
// trap:
// at-least: 2 OpVariable
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(binding = 0) restrict readonly buffer Source { uint src[1024]; };
layout(binding = 1) restrict buffer Destination { uint dst[256]; };
layout(push_constant) uniform Sizes { uint n, m, a, b; };
void main() {
    uint t = gl_LocalInvocationIndex;
    uint stale[48], sums[48], sum = 0u;
    for (uint k = 0u; k < 48u; k++) stale[k] = dst[t * 64u + k];
    for (uint k = 0u; k < 48u; k++) sums[k] = sum += src[k + t];
    dst[t * 64u + (n & 31u)] = 7u;
    dst[t * 64u + 63u] = stale[m & 31u] + sums[a & 31u];
}
