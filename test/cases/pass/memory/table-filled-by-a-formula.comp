// fires: filled-tables
// none: OpVariable
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(binding = 0) restrict readonly buffer Source { uint src[1024]; };
layout(binding = 1) restrict buffer Destination { uint dst[256]; };
layout(push_constant) uniform Sizes { uint n, m, a, b; };
void main() {
    uint t = gl_LocalInvocationIndex;
    uint table[32], sum = 0u;
    for (uint k = 0u; k < 32u; k++) table[k] = src[k * 4u + t] + k;
    for (int k = 0; k < int(n & 7u); k++) sum = sum * 3u + table[(k + int(t)) & 31];
    dst[t] = sum;
}
