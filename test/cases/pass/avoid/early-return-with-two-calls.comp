// As in spirv-opt, a list without --merge-return leaves the calls of a function that returns early.
// flags: --inline-entry-points-exhaustive --eliminate-dead-functions
// trap:
// none: OpSwitch OpLoopMerge
// at-least: 2 OpFunctionCall
// flags: --merge-return --inline-entry-points-exhaustive --avoid=wrappers
// trap:
// none: OpSwitch OpLoopMerge
// flags: -O --avoid=wrappers
// fires: avoid-wrappers
// none: OpSwitch OpLoopMerge OpFunctionCall
#version 450
layout(local_size_x = 8) in;
layout(binding = 0) buffer In { uint a[256]; };
layout(binding = 1) buffer Out { uint o[1024]; };
uint f(uint x) {
    if ((x & 1u) != 0u) {
        if ((x & 2u) != 0u) return x;
        o[x & 7u] = 1u;
    }
    return x * a[x & 255u];
}
void main() { uint i = gl_LocalInvocationIndex; o[8u + i] = f(a[i]) + f(a[i + 8u]); }
