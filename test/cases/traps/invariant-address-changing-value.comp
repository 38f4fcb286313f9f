// Trap: a load has an invariant address, but one iteration stores to it, so it cannot leave the loop;
// nor may the two statements be split into separate loops. Try it with each loop flag too.
// Right result: v[0..7] = 2 2 2 3 1 1 1 2.
// trap:
// result: 2 2 2 3 1 1 1 2
// also: -O --loop-fission=1
// also: -O --loop-fusion=64
// also: -O --loop-peeling
// also: -O --loop-unswitch
// also: -O --loop-unroll-partial=2
// also: --ssa-rewrite --loop-invariant-code-motion
// also: --ssa-rewrite --loop-unroll
// also: -Os
#version 460
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Out { uint v[]; };
void main() {
    uint n = gl_LocalInvocationIndex + gl_NumWorkGroups.x * 4u;
    v[2] = 1u;
    [[dont_unroll]] for (uint i = 0u; i < min(n, 4u); ++i) {
        uint seen = v[2];
        v[i] = seen + 1u;
        v[4u + i] = seen;
    }
}
