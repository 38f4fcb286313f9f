// Trap: each level calls the one below four times, so inlining everything makes 1024 copies of the leaf.
// Right result: a size-oriented run is no larger than the input and finishes quickly; v[0..1] = 0xd7194eed 0x4f0778d8.
// flags: -Os
// trap:
// no-growth:
// result: 0xd7194eed 0x4f0778d8
// also: -O
#version 460
layout(local_size_x = 2) in;
layout(set = 0, binding = 0, std430) buffer Out { uint v[]; };
uint leaf(uint x) {
    if ((x & 4u) != 0u) return x * 2654435761u + 1u;
    return (x ^ (x >> 7)) + 12345u;
}
uint level1(uint x) { return leaf(leaf(leaf(leaf(x)))); }
uint level2(uint x) { return level1(level1(level1(level1(x)))); }
uint level3(uint x) { return level2(level2(level2(level2(x)))); }
uint level4(uint x) { return level3(level3(level3(level3(x)))); }
uint level5(uint x) { return level4(level4(level4(level4(x)))); }
void main() {
    uint me = gl_LocalInvocationIndex;
    v[me] = level5(me);
}
