// Trap: a negation next to an unsigned divide cannot be moved onto the constant; a signed divide is not a shift.
// Right result: v[0..3] = 0x1ffffffd 0xfffffffe 0xfffffffe 3 and v[4..7] = 0x1ffffffd 0xfffffffd 0xfffffffd 3.
// trap:
// result: 0x1ffffffd 0xfffffffe 0xfffffffe 3 0x1ffffffd 0xfffffffd 0xfffffffd 3
// also: -Os
#version 460
layout(local_size_x = 2) in;
layout(set = 0, binding = 0, std430) buffer Out { uint v[]; };
void main() {
    uint me = gl_LocalInvocationIndex;
    uint x = 21u + me * 3u;
    v[me * 4u + 0u] = (-x) / 8u;
    v[me * 4u + 1u] = -(x / 8u);
    v[me * 4u + 2u] = uint(-int(x) / 8);
    v[me * 4u + 3u] = (x * 0x40000000u + 0xc0000000u - x * 0x40000000u) / 0x40000000u;
}
