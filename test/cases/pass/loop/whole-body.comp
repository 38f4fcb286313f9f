// With no flag, a loop is unswitched or peeled where that copies nothing.
// flags: -O --disable=partial-unroll
// fires: peel unswitch
// in-loop-at-most: 2 OpBranchConditional
// in-loop-none: OpSelectionMerge
// at-most: 2 OpLoopMerge
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint n = src[t] & 15u;
    bool enabled = src[0] > 9u;
    for (uint i = 0u; i < n; i++)
        if (enabled) dst[o + i] += src[i];
    for (uint i = 0u; i < n + 1u; i++)
        if (i != 0u) dst[o + 32u + i] += src[i];
}
