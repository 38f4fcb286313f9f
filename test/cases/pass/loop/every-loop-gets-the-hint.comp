// flags: -O --loop-hints=unroll
// fires: --loop-hints
// none: OpLoopMerge
// flags: -O --loop-hints=unroll --unroll-limit=0
// trap:
// at-least: 1 OpLoopMerge+Unroll
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(binding = 0) restrict readonly buffer Source { uint src[1024]; };
layout(binding = 1) restrict buffer Destination { uint dst[256]; };
layout(push_constant) uniform Sizes { uint n, m, a, b; };
void main() {
    uint t = gl_LocalInvocationIndex;
    [[dont_unroll]] for (uint r = 0u; r < 8u; r++) dst[r * 4u + t] = dst[r * 4u + t] * 3u + src[r * t];
}
