// The structs arrive whole, so splitting the phi would not pay. It has three scalars, two of them nested.
// flags: --ssa-rewrite --avoid=struct-phi
// fires: avoid-struct-phi
// at-least: 3 OpPhi
// also: -O --avoid=struct-phi
#version 450
layout(local_size_x = 8) in;
layout(binding = 0) buffer In { uint a[256]; };
layout(binding = 1) buffer Out { uint o[1024]; };
struct Inner { uint b, c; };
struct Outer { uint a; Inner inner; };
shared Outer items[16];
void main() {
    uint i = gl_LocalInvocationIndex;
    items[i] = Outer(a[i], Inner(a[i + 8u], 3u));
    items[i + 8u] = Outer(a[i + 16u], Inner(4u, a[i + 24u]));
    Outer chosen;
    if ((a[i] & 1u) != 0u) chosen = items[i]; else chosen = items[i + 8u];
    items[i] = chosen;
    barrier();
    o[i] = items[7u - i].a + 3u * items[7u - i].inner.b + 5u * items[7u - i].inner.c;
}
