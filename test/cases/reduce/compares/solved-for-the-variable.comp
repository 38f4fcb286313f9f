// What was done to a variable with a constant moves to the other side.
// fires: algebra compares
// none: OpUDiv OpSDiv OpShiftRightArithmetic OpShiftRightLogical OpSNegate OpNot OpBitwiseXor OpSConvert OpIMul
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint a = src[t];
    int b = int(src[t + 4u]);
    dst[o] = uint(a / 10u == 3u);
    dst[o + 1u] = uint(b / 7 < -2);
    dst[o + 2u] = uint((b >> 3) >= 5);
    dst[o + 3u] = uint(-b == 9);
    dst[o + 4u] = uint(~a < 17u);
    dst[o + 5u] = uint((a ^ 6u) != 1u);
    dst[o + 6u] = uint(int64_t(b) > -5l);
    dst[o + 7u] = uint(a * 3u == 1u);
    dst[o + 8u] = uint(((a >> 8) & 15u) == 2u);
}
