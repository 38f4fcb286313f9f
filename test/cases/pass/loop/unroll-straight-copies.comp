// Iterations that are sure to pass every test are copied as straight-line code, wherever the tests stand. One whose
// test is open keeps its branch, and so does one with a selection.
// build: -gV
// flags: --loop-unroll -O
// none: OpLoopMerge
// at-least: 3 OpBranchConditional
// fires: unroll
// also: -Os
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8, a = src[t], b = 1u, i = 0u;
    [[unroll]] for (;; i++) {
        dst[o + i] = a;
        if (i == 3u) break;
        uint old = a;
        a = b + src[t + i];
        b = old;
    }
    [[unroll]] do dst[o + 8u + i] = a += b; while (++i < 7u);
    uint limit = 2u + (src[t + 9u] & 3u);
    [[unroll]] for (i = 0u; i < 5u; i++) {
        dst[o + 20u + i] = b *= 3u;
        if (i >= limit) break;
        a ^= b;
    }
    [[unroll]] for (uint k = 0u; k < 3u; k++)
        if (src[t + k] > a) dst[o + 30u + k] = k;
    dst[o + 40u] = a + b + i;
}
