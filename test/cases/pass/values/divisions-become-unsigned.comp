// Only the last dividend may be negative.
// fires: divisions
// at-most: 1 OpSDiv
// at-least: 1 OpSDiv
// none: OpSMod
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(binding = 0) restrict readonly buffer Source { uint src[1024]; };
layout(binding = 1) restrict buffer Destination { uint dst[256]; };
layout(push_constant) uniform Sizes { uint n, m, a, b; };
void main() {
    uint t = gl_LocalInvocationIndex;
    int x = int(src[t] & 0xffffu), w = int(a & 63u) + 1;
    dst[t] = uint(x / w + 3 * (x % w) + x / 7);
    dst[t + 4u] = uint(int(src[t + 4u] | 1u) / w);
}
