// Trap: loop-carried values feed each other, so the header phis must be updated in parallel when unrolled.
// One value is also read after the loop from the iteration before the last.
// Right result: v[0..7] = 2 3 1 1 12 13 11 11.
// trap:
// result: 2 3 1 1 12 13 11 11
// also: --ssa-rewrite --loop-unroll-partial=3
// also: -Os
#version 460
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 2) in;
layout(set = 0, binding = 0, std430) buffer Out { uint v[]; };
void main() {
    uint me = gl_LocalInvocationIndex;
    uint a = me * 10u + 1u, b = a + 1u, c = a + 2u, before = 0u;
    [[unroll]] for (int k = 0; k < 4; ++k) {
        before = a;
        a = b;
        b = c;
        c = before;
    }
    v[me * 4u + 0u] = a;
    v[me * 4u + 1u] = b;
    v[me * 4u + 2u] = c;
    v[me * 4u + 3u] = before;
}
