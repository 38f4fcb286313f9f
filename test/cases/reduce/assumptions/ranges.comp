// A range decides compares, of a scalar, a lane and a whole vector, and adds nothing.
// flags: -O --assume w=-4..4096 --assume size=1..64 --assume big=0x80000000..0xfffffff0
// fires: --assume
// none: compare OpSelect OpBranchConditional
// also: -Os -O --assume w=-4..4096 --assume size=1..64 --assume big=0x80000000..0xfffffff0
// These ranges are each one too wide.
// flags: -O --assume w=-5..4097 --assume size=0..65 --assume big=0x7fffffff..0xfffffff1
// trap:
// at-least: 6 compare
#version 450
layout(binding = 0) buffer Data { int n[8]; };
layout(push_constant) uniform Push { int w; uint big; ivec2 size; };
void main() {
    n[0] = w < -4 ? 11 : w;
    n[1] = w > 4096 ? 12 : 22;
    n[2] = size.y > 0 ? 13 : 23;
    n[3] = all(lessThanEqual(size, ivec2(64))) ? 14 : 24;
    n[4] = big > 0x7fffffffu ? 15 : 25;
    n[5] = big > 0xfffffff0u ? 16 : 26;
}
