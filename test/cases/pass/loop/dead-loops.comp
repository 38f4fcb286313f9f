// A loop that is sure to end, and whose results nobody uses, goes.
// fires: delete
// none: OpLoopMerge
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint n = src[t] & 63u;
    for (uint i = 0u; i < n; i++)
        if (src[i] == t) break;
    for (uint x = src[t + 4u]; x != 0u; x >>= 1) {}
    dst[o] = n;
}
