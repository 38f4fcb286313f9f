// A counter's range decides compares, counting down and in a nest too; not where it can go either way.
// flags: -O --disable=partial-unroll
// fires: range
// in-loop-at-most: 4 compare
// in-loop-at-least: 4 compare
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    int n = int(src[t] & 15u);
    for (int i = n; i > 0; i--) {
        if (i < 16) dst[o + uint(i)] = 1u;
        if (i < 15) dst[o + uint(i) + 16u] = 2u;
    }
    for (int y = 0; y < n; y++)
        for (int x = 0; x < n; x++)
            if (y * 16 + x < 240) dst[o + uint(y * 14 + x)] += 3u;
}
