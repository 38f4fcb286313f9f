// A negated float compare is unordered, and no test for a NaN is folded, however it is spelled.
// fires: compares
// at-least: 1 OpFUnordGreaterThanEqual
// at-least: 1 OpIsNan
// at-least: 1 OpFUnordNotEqual
// at-least: 1 OpFMul
// none: FMin NMin OpLogicalNot
#version 450
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    float x = uintBitsToFloat(src[t] | 0x00800000u), y = uintBitsToFloat(src[t + 4u] | 0x7f800000u);
    dst[o] = uint(!(x < 2.0));
    dst[o + 1u] = uint(y != y);
    dst[o + 2u] = uint(isnan(x * 0.0));
    dst[o + 3u] = floatBitsToUint(x < y ? x : y);
}
