// Joined compares become one, and selects become what they spell.
// fires: compares
// at-most: 4 compare
// none: OpLogicalOr OpLogicalAnd OpSNegate
// at-least: 1 SAbs
// at-least: 1 UMin
// at-least: 1 SMax
#version 450
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint a = src[t], b = src[t + 4u];
    int c = int(src[t + 8u]), n = int(b & 255u), minus = -c;
    dst[o] = uint(a < b || a == b);
    dst[o + 1u] = uint(a == 3u || a == 4u || a == 5u);
    dst[o + 2u] = uint(c >= 0 && c < n);
    dst[o + 3u] = a > 9u ? 9u : a;
    dst[o + 4u] = uint(c > n ? c : n);
    dst[o + 5u] = uint(c < 0 ? minus : c);
    dst[o + 6u] = uint((b == 8u ? 3 : 9) < 5);
}
