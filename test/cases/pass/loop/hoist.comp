// Loads leave when the stores miss them: by parity, by bounds, in another dimension, in shared memory.
// fires: hoist
// in-loop-none: OpLoad
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };
shared uint cells[4][8];

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint n = src[t] & 15u, table[2][16];
    cells[t][0] = src[t + 4u];
    table[1][n] = n;
    dst[o + 5u] = t;
    [[dont_unroll]] for (uint i = 0u; i < 8u; i++) dst[o + 2u * i] = dst[o + n * 2u + 1u] + i;
    [[dont_unroll]] for (uint i = 1u; i < 8u; i++) cells[t][i] = cells[t][n & 0u] * i;
    [[dont_unroll]] for (uint i = 0u; i < 16u; i++) table[0][i] = table[1][n] + i;
    dst[o + 40u] = cells[t][1u + (n & 3u)] + table[0][n];
}
