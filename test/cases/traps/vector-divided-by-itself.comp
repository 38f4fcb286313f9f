// Trap: after inlining, two-component vectors are divided by themselves and the whole quotient is stored.
// A constant that replaces the quotient must have the vector's own width.
// Right result: a valid module and words 0..3 = 1 1 0x3f800000 0x3f800000 (the last two are 1.0, within division error).
// trap:
// result: 1 1 0x3f800000 0x3f800000
// also: -O --fast-math
// also: -Os
#version 460
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Out { uvec2 whole; vec2 real; };
vec2 ratio(vec2 a, vec2 b) { return a / b; }
uvec2 ratio(uvec2 a, uvec2 b) { return a / b; }
void main() {
    uint me = gl_LocalInvocationIndex;
    uvec2 tiles = uvec2(me + 3u, me + 5u);
    vec2 extent = vec2(float(2u << me), 8.0);
    whole = ratio(tiles, tiles);
    real = ratio(extent, extent);
}
