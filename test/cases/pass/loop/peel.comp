// The first two iterations and the last one are peeled, unless the threshold forbids it.
// flags: -O --loop-peeling
// fires: peel
// in-loop-at-most: 1 compare
// flags: -O --loop-peeling-threshold=1 --loop-peeling
// fires: --loop-peeling-threshold
// in-loop-at-least: 4 compare
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    int n = int(src[t] & 31u);
    for (int i = 0; i < n; i++) { dst[o + uint(i)] = i < 2 ? t : src[i]; }
    for (int i = 0; i < n; i++) { dst[o + 32u + uint(i)] = t; if (i < n - 1) dst[o + 64u + uint(i)] = 1u; }
    for (int i = 0; i < n; i++) { dst[o + 96u + uint(i)] = t; if (i == n - 1) dst[o + 128u] = uint(i); }
}
