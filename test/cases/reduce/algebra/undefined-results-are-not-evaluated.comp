// What is undefined, or depends on the device's denormals, is left to the device.
// trap:
// at-least: 1 OpSDiv
// at-least: 1 OpShiftRightLogical
// at-least: 1 OpConvertFToU
// at-least: 1 Sqrt
// at-least: 1 OpFMul
// not-run: its results are undefined
#version 450
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    int zero = 0;
    uint wide = 32u;
    float minus = -1.0, tiny = 1e-30;
    dst[o] = uint(-7 / zero) + (5u >> wide) + uint(minus);
    dst[o + 1u] = floatBitsToUint(sqrt(minus)) + floatBitsToUint(tiny * 1e-10);
}
