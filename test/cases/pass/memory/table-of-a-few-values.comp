// The first table becomes selects. The second is written at a run-time index, and stays.
// fires: small-tables
// at-most: 1 OpVariable
// at-least: 1 OpVariable
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(binding = 0) restrict readonly buffer Source { uint src[1024]; };
layout(binding = 1) restrict buffer Destination { uint dst[256]; };
layout(push_constant) uniform Sizes { uint n, m, a, b; };
void main() {
    uint t = gl_LocalInvocationIndex;
    uint few[3] = uint[](a, b * t, src[t]), changed[3] = uint[](n, m, t);
    changed[a % 3u] = 9u;
    dst[t] = few[src[t + 4u] % 3u] + changed[b % 3u];
}
