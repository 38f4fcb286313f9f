// Nothing sinks into a loop, and no load sinks below a store that may reach it.
// trap:
// precedes: OpIMul OpLoopMerge
// precedes: OpLoad OpStore
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint a = src[t], old = dst[o], x = a * a + old;
    x = (x ^ x >> 7) * x + a;
    x = (x ^ x >> 9) * x + a;
    x = (x ^ x >> 5) * x + a;
    x = x / (a | 1u) + x;
    dst[o] = a;
    for (uint i = 0u; i < (a & 7u); i++)
        if (i != t) dst[o + i + 1u] = x;
}
