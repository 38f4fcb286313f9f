// Casts of signedness, chains of conversions, and booleans that pass through integers.
// fires: algebra
// none: OpBitcast OpUConvert OpFConvert OpINotEqual
// at-most: 1 OpSelect
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint a = src[t], b = src[t + 4u];
    dst[int(o)] = uint(int(a) + int(b));
    dst[o + 1u] = uint(uint64_t(a));
    dst[o + 2u] = floatBitsToUint(intBitsToFloat(int(b)));
    dst[o + 3u] = uint(float(double(float(a & 255u))));
    dst[o + 4u] = (uint(a < 5u) & uint(b > 7u)) != 0u ? a : b;
}
