// The struct is put together in the loop's header and passed on in its body. HLSL cannot assign an initializer list.
// flags: -Os
// fires: translator-shapes
// at-least: 1 OpCopyObject
#version 450
layout(local_size_x = 1) in;
struct Pair { uint a, b; };
layout(binding = 0) buffer Data { uint n, values[8], result; };
shared Pair kept;
Pair combine(Pair x, Pair y) {
    uint m = min(x.b, y.a);
    return Pair(x.a + y.a - m + (x.a ^ y.b) * (x.b | 5u), x.b + y.b - m + (y.a & x.a) * (y.b >> 2));
}
void main() {
    Pair pair = Pair(n, values[0]);
    kept = combine(combine(Pair(1u, n), pair), Pair(values[1], 2u));
    uint a = n, b = 3u, count = n & 7u;
    for (uint i = 0u; pair = Pair(a, b), i < count; i++) {
        if (values[i] > 3u) kept = combine(pair, kept);
        a += kept.b;
        b ^= kept.a;
    }
    result = a + b;
}
