// trap:
// at-least: 1 OpIMul
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(binding = 0) restrict readonly buffer Source { uint src[1024]; };
layout(binding = 1) restrict buffer Destination { uint dst[256]; };
layout(push_constant) uniform Sizes { uint n, m, a, b; };
void main() {
    uint t = gl_LocalInvocationIndex;
    uint x = src[t], p = a | 1u, q = b | 1u;
    dst[t] = (x / p) % q;
    dst[t + 4u] = x / (p * q);
}
