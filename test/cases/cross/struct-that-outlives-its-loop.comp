// The struct is put together in the loop's header and stored after the loop. HLSL cannot assign an initializer list.
// fires: translator-shapes
// at-least: 1 OpCopyObject
#version 450
layout(local_size_x = 4) in;
struct Sums { uint count, total; };
layout(binding = 0) buffer Data { uint n; uint values[16]; uint result[4]; };
shared Sums kept[4];
Sums add(Sums a, uint x) { return Sums(a.count + (x & 1u), a.total * 3u + x); }
void main() {
    uint t = gl_LocalInvocationIndex;
    Sums sums = Sums(0u, t);
    for (uint i = 0u; i < (n & 7u); i++) sums = add(sums, values[i]);
    kept[t] = sums;
    barrier();
    result[t] = kept[t ^ 1u].count + kept[t ^ 2u].total;
}
