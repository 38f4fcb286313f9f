// Following the hint would make the module thirty times as large.
// flags: -O
// trap:
// no-growth:
// at-least: 1 OpLoopMerge+Unroll
// flags: -O --unroll-limit=4000
// fires: --unroll-limit
// none: OpLoopMerge
// flags: --loop-unroll
// none: OpLoopMerge
// flags: -O --loop-hints=drop
// fires: --loop-hints
// none: OpLoopMerge+Unroll OpLoopMerge+DontUnroll
// flags: -O --loop-hints=roll
// fires: --loop-hints
// at-least: 1 OpLoopMerge+DontUnroll
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(binding = 0) restrict readonly buffer Source { uint src[1024]; };
layout(binding = 1) restrict buffer Destination { uint dst[256]; };
layout(push_constant) uniform Sizes { uint n, m, a, b; };
void main() {
    uint t = gl_LocalInvocationIndex;
    [[unroll]] for (uint r = 0u; r < 64u; r++) {
        if (r + t >= n) return;
        dst[r * 4u + t] = dst[r * 4u + t] * 3u + r;
    }
}
