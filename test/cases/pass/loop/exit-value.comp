// A loop that must stay loses the recurrence that only serves what follows it.
// fires: exit-value
// in-loop-at-most: 1 OpPhi
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint n = src[t] & 63u, k = src[t + 4u], a = 7u;
    for (uint i = 0u; i < n; i++) { dst[o + i] = i; a += k; }
    dst[o + 100u] = a;
}
