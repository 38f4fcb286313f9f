// NoContraction allows the exact rewrites and no others, even with --fast-math.
// flags: -O --fast-math
// fires: algebra
// at-least: 3 OpFAdd+NoContraction
// at-most: 1 OpFDiv
// at-least: 1 OpFDiv
// at-most: 1 OpFMul
#version 450
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    float x = float(src[t] & 255u);
    precise float a = x * 1.0 + 0.0, b = x + 1.0 + 2.0, c = x / 4.0, d = x / 3.0;
    dst[o] = uint(a); dst[o + 1u] = uint(b); dst[o + 2u] = uint(c); dst[o + 3u] = uint(d + 0.1);
}
