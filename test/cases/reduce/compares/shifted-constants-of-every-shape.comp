// Shifted constants under a compare: vectors whose lanes differ, other widths, the constant on the left.
// fires: compares
// none: OpShiftRightLogical OpShiftRightArithmetic
// at-most: 1 OpShiftLeftLogical
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint x = src[t] & 31u;
    uvec2 v = uvec2(src[t + 4u], src[t + 8u]) & 31u;
    dst[o] = uint(all(equal(uvec2(128u, 96u) >> v, uvec2(2u, 3u))));
    dst[o + 1u] = uint(any(notEqual(ivec2(-1), ivec2(-128) >> v)));
    dst[o + 2u] = uint(0x100000000ul == (1ul << (src[t] & 63u)));
    dst[o + 3u] = uint((uint16_t(0x8000) >> uint16_t(x & 15u)) == uint16_t(0));
    dst[o + 4u] = uint((1u << x) == 0x80000000u);
    dst[o + 5u] = uint((12u << x) != 0u);
    dst[o + 6u] = uint((4096u >> x) < 100u);
}
