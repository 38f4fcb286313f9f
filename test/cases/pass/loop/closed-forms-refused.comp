// A geometric or a third-order recurrence has no closed form here, and a loop that may not end stays.
// trap:
// at-least: 3 OpLoopMerge
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint n = src[t] & 31u, a = 1u, b = 0u, c = 0u, i;
    for (i = 0u; i < n; i++) a = a * 3u + 1u;
    for (i = 0u; i <= n; i++) { b += i; c += b; }
    dst[o] = a + c;
    for (uint x = 27u + t; x != 1u;) x = (x & 1u) == 0u ? x / 2u : 3u * x + 1u;
}
