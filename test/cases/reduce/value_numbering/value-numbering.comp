// A commuted repeat goes where the first dominates it, and stays where it does not.
// fires: value-numbering
// at-most: 1 OpIMul
// at-least: 2 OpBitwiseXor
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint a = src[t], b = src[t + 4u];
    dst[o] = a * b;
    if (a > 3u) dst[o + 1u] = (b * a) ^ 5u;
    if (b > 3u) dst[o + 2u] = (a * b) ^ 5u;
}
