// What each of the three float modes allows.
// flags: -O
// fires: algebra
// at-most: 2 OpFAdd
// at-least: 2 OpFAdd
// none: OpFMul OpFSub
// at-least: 3 OpFDiv
// flags: -O --strict-float
// fires: algebra --strict-float
// at-least: 3 OpFAdd
// at-least: 1 OpFSub
// at-most: 1 OpFMul
// flags: -O --fast-math
// fires: algebra --fast-math
// at-most: 1 OpFAdd
// at-most: 1 OpFDiv
#version 450
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    float x = float(src[t] & 255u), y = float(src[t + 4u] & 255u), d = float(1u << (src[t + 8u] & 7u));
    dst[o] = uint(x * 1.0 + 0.0);
    dst[o + 1u] = uint(y * 0.0);
    dst[o + 2u] = uint(y - y);
    dst[o + 3u] = uint(x + 1.0 + 2.0);
    dst[o + 4u] = uint(x / d);
    dst[o + 5u] = uint(y / d);
    uvec2 both = uvec2(vec2(y, x) / d);
    dst[o + 6u] = both.x; dst[o + 7u] = both.y;
}
