// Trap: precise arithmetic rounds on purpose by adding and removing a large constant, and recovers a rounding error.
// No step may be reassociated or cancelled, also after inlining.
// Right result: v[0..3] = 200 25 300 75.
// trap:
// result: 200 25 300 75
// also: -O --fast-math
// also: -Os
#version 460
layout(local_size_x = 2) in;
layout(set = 0, binding = 0, std430) buffer Out { uint v[]; };
float snap(float x) {
    precise float r = (x + 12582912.0) - 12582912.0;
    return r;
}
float lost(float big, float small) {
    precise float sum = big + small;
    precise float r = small - (sum - big);
    return r;
}
void main() {
    uint me = gl_LocalInvocationIndex;
    float part = 0.25 + 0.5 * float(me);
    v[me * 2u + 0u] = uint(snap(2.0 + part) * 100.0);
    v[me * 2u + 1u] = uint(lost(33554432.0, part) * 100.0);
}
