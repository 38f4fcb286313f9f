// The PartialCount hint is followed once, and is gone afterwards.
// fires: partial-unroll
// in-loop-at-least: 4 OpStore
// in-loop-at-most: 4 OpStore
// none: PartialCount
#version 450
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_control_flow_attributes2 : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint n = src[t] & 31u;
    [[partial_count(3)]] for (uint i = 0u; i < n; i++) dst[o + i] = src[i] + t;
}
