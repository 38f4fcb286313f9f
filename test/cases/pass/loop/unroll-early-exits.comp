// Break and continue together, and a return, in hinted loops.
// flags: -O
// fires: unroll
// none: OpLoopMerge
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
    [[unroll]] for (uint i = 0u; i < 4u; i++) {
        if ((s >> i & 1u) == 0u) continue;
        dst[o + i] = s;
        if (src[t + 4u * i] > s) break;
        s += i * 3u + 1u;
    }
    [[unroll]] for (uint i = 0u; i < 3u; i++) {
        dst[o + 8u + i] = s;
        if (src[t + 32u + i] == s) return;
        s >>= 1;
    }
    dst[o + 12u] = s;
}
