// The return has to get past a switch, so its wrapper is a loop. The real switch and the real loop stay.
// flags: -O --avoid=wrappers
// fires: avoid-wrappers
// at-most: 1 OpSwitch
// at-most: 1 OpLoopMerge
// flags: --inline-entry-points-exhaustive
// at-most: 1 OpSwitch
// at-most: 1 OpLoopMerge
// none: OpFunctionCall
#version 450
layout(local_size_x = 8) in;
layout(binding = 0) buffer In { uint a[256]; };
layout(binding = 1) buffer Out { uint o[1024]; };
uint f(uint x, uint i) {
    switch (x & 3u) {
    case 0u: if ((x & 4u) != 0u) return 7u; o[8u + i] = x;
    case 1u: if ((x & 8u) == 0u) break; return a[x & 255u];
    case 2u: o[16u + i] = x; break;
    }
    for (uint k = 0u; k < (x >> 8 & 63u); k++) {
        if (a[k] > x) return k;
        o[24u + i] += k;
    }
    o[32u + i] = 1u;
    return x;
}
void main() { uint i = gl_LocalInvocationIndex; o[i] = f(a[i], i); }
