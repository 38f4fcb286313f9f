// A load stays behind a barrier, and a division under the branch that guards it.
// flags: -O --loop-invariant-code-motion
// trap:
// in-loop-at-least: 1 OpLoad
// in-loop-at-least: 1 OpUDiv
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };
shared uint cell;

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint d = src[t] & 3u, s = 0u;
    [[dont_unroll]] for (uint i = 0u; i < 3u; i++) {
        if (t == i) cell = i + 7u;
        barrier();
        s = s * 16u + cell;
        barrier();
        if (d > i) dst[o + i] = 1000u / d;
    }
    dst[o + 4u] = s;
}
