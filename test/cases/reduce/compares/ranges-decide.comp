// Ranges through arithmetic, clamps, selects, phis and the built-ins of a fixed workgroup.
// fires: compares
// at-most: 1 compare
// none: UMin OpSDiv OpUMod
#version 450
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint a = src[t], picked;
    if (src[t + 4u] == 7u) { picked = a & 7u; dst[o + 9u] = 1u; } else picked = 20u;
    dst[o] = uint(picked * 3u + 1u < 62u);
    dst[o + 1u] = uint(clamp(int(a), -4, 4) * 2 > -9);
    dst[o + 2u] = uint(t < 4u) + uint(gl_LocalInvocationID.y == 0u);
    dst[o + 3u] = min(gl_LocalInvocationID.x, 3u) + t % 5u;
    dst[o + 4u] = uint(bitCount(a) <= 32);
    dst[o + 5u] = uint(int(a & 255u) / 4);
    dst[o + 6u] = uint(a * 4u + 2u == 8u);
}
