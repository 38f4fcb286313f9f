// An offset or a factor may wrap, so it does not cancel under an ordering.
// trap:
// at-least: 4 compare
// at-least: 1 OpIMul
#version 450
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint a = src[t], b = src[t + 4u];
    dst[o] = uint(a + 5u < b + 5u);
    dst[o + 1u] = uint(int(a) + 1 > int(a));
    dst[o + 2u] = uint(a * 6u < 60u);
    dst[o + 3u] = uint(abs(int(b)) >= 0);
}
