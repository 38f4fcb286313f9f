// A continue from a switch has to get past it, so each copy keeps a loop construct that runs once.
// flags: -O --remarks
// fires: unroll
// says: fully unrolled, at most 2 iterations
// at-least: 2 OpSwitch
// flags: --loop-unroll-partial=2
// flags: --loop-invariant-code-motion --loop-peeling --loop-unswitch --loop-fusion=64 --loop-fission=1 --loop-unroll-partial=3
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint s = src[t];
    [[unroll]] for (uint i = 0u; i < 2u; i++) {
        switch (src[t + 16u + i] & 3u) {
        case 0u: continue;
        case 1u: s ^= 5u; break;
        default: dst[o + 4u + i] = s;
        }
        if (s % 3u == 0u) break;
        s *= 3u;
    }
    dst[o + 12u] = s;
}
