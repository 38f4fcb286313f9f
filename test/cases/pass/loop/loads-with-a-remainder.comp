// flags: -O
// fires: partial-unroll
// at-least: 2 OpLoopMerge
// at-least: 1 OpLoopMerge+DontUnroll
// flags: -O -O
// trap:
// at-most: 2 OpLoopMerge
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(binding = 0) restrict readonly buffer Source { uint src[1024]; };
layout(binding = 1) restrict buffer Destination { uint dst[256]; };
layout(push_constant) uniform Sizes { uint n, m, a, b; };
void main() {
    uint t = gl_LocalInvocationIndex;
    for (uint k = 0u; k < (n & 63u); k++) dst[t * 64u + k] = src[k * 4u + t] + 1u;
}
