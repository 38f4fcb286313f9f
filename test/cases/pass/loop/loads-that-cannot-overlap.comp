// One loop chases an index, one is left for the driver to unroll fully, and one is marked.
// trap:
// in-loop-at-most: 3 OpLoad
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(binding = 0) restrict readonly buffer Source { uint src[1024]; };
layout(binding = 1) restrict buffer Destination { uint dst[256]; };
layout(push_constant) uniform Sizes { uint n, m, a, b; };
void main() {
    uint t = gl_LocalInvocationIndex;
    uint at = t, sum = 0u, count = n & 63u;
    for (uint k = 0u; k < count; k++) at = src[at & 1023u];
    for (uint k = 0u; k < 24u; k++) sum = sum * 3u + src[k + at % 64u];
    [[dont_unroll]] for (uint k = 0u; k < count; k++) sum = sum * 5u + src[k + t];
    dst[t] = sum;
}
