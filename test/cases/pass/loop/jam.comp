// Two rows share the load of the vector.
// flags: -O
// fires: jam fuse
// at-most: 3 OpLoopMerge
// at-least: 2 OpStore
// flags: --loop-unroll-and-jam=4
// at-least: 5 OpStore
// none: OpVariable
// at-most: 4 OpLoopMerge
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(binding = 0) restrict readonly buffer Source { uint src[1024]; };
layout(binding = 1) restrict buffer Destination { uint dst[256]; };
layout(push_constant) uniform Sizes { uint n, m, a, b; };
void main() {
    uint t = gl_LocalInvocationIndex;
    uint rows = (m & 7u) * 2u, columns = n & 31u;
    for (uint j = 0u; j < rows; j++) {
        uint sum = 0u;
        for (uint k = 0u; k < columns; k++) sum += src[k * 4u + t] * src[512u + j * 32u + k];
        dst[j * 4u + t] = sum;
    }
}
