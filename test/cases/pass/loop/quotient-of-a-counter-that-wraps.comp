// trap:
// in-loop-at-least: 1 OpUDiv
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(binding = 0) restrict readonly buffer Source { uint src[1024]; };
layout(binding = 1) restrict buffer Destination { uint dst[256]; };
layout(push_constant) uniform Sizes { uint n, m, a, b; };
void main() {
    uint t = gl_LocalInvocationIndex;
    uint w = (a & 63u) + 3u, sum = 0u;
    for (uint i = 0u; i < (n & 15u); i++) sum = sum * 3u + (i - 4u) / w;
    dst[t] = sum;
}
