// Trap: loops marked for unrolling have constant bounds but a break, a continue or a shifting counter.
// All three can be fully unrolled, leaving no loop.
// Right result: v[0..11] = 0 9 15 1 8 16 3 7 17 6 6 18.
// fires: unroll
// none: OpLoopMerge
// result: 0 9 15 1 8 16 3 7 17 6 6 18
// also: -Os
#version 460
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0, std430) buffer Out { uint v[]; };
void main() {
    uint me = gl_LocalInvocationIndex;
    uint a = 0u, b = 0u, c = me;
    [[unroll]] for (uint k = 0u; k < 4u; ++k) {
        if (k >= me) break;
        a += k + 1u;
    }
    [[unroll]] for (uint k = 0u; k < 4u; ++k) {
        if (k == me) continue;
        b += k + 1u;
    }
    [[unroll]] for (uint step = 8u; step > 0u; step >>= 1) c += step;
    v[me * 3u + 0u] = a;
    v[me * 3u + 1u] = b;
    v[me * 3u + 2u] = c;
}
