// The count is a multiple of four, so there is no remainder. All eight loads come before the first product.
// flags: -O
// fires: partial-unroll cluster-loads
// at-most: 1 OpLoopMerge
// in-loop-at-least: 4 OpBitwiseXor
// precedes: OpLoad OpBitwiseXor
// flags: -Os
// trap:
// at-most: 1 OpBitwiseXor
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(binding = 0) restrict readonly buffer Source { uint src[1024]; };
layout(binding = 1) restrict buffer Destination { uint dst[256]; };
layout(push_constant) uniform Sizes { uint n, m, a, b; };
void main() {
    uint t = gl_LocalInvocationIndex;
    uint sum = 0u, count = (n & 15u) * 4u;
    for (uint k = 0u; k < count; k++) sum += src[t * 64u + k] ^ src[512u + k];
    dst[t] = sum;
}
