// Each row reads what the one before has written, and in the second nest goes on from its sum.
// flags: --loop-unroll-and-jam=2 --remarks
// trap:
// says: not jammed: its iterations may touch the same memory
// says: not jammed: the inner loop needs a result of the iteration before
// at-most: 4 OpLoopMerge
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(binding = 0) restrict readonly buffer Source { uint src[1024]; };
layout(binding = 1) restrict buffer Destination { uint dst[256]; };
layout(push_constant) uniform Sizes { uint n, m, a, b; };
void main() {
    uint t = gl_LocalInvocationIndex;
    uint rows = (m & 7u) * 2u, columns = n & 31u, total = 0u;
    for (uint j = 0u; j < rows; j++) {
        uint sum = 1u;
        for (uint k = 0u; k < columns; k++) sum += dst[t * 64u + k] * src[j + k];
        dst[t * 64u + j] = sum;
    }
    for (uint j = 0u; j < rows; j++)
        for (uint k = 0u; k < columns; k++) total = total * 3u + src[k + t] * src[j + k];
    dst[t * 64u + 63u] = total;
}
