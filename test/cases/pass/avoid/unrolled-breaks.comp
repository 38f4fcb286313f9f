// The copies of a body break out of a wrapper, with a value each.
// flags: --loop-unroll
// none: OpSwitch OpLoopMerge
// flags: -O --avoid=wrappers
// fires: avoid-wrappers
// none: OpSwitch OpLoopMerge OpVariable
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer In { uint a[256]; };
layout(binding = 1) buffer Out { uint o[1024]; };
void main() {
    uint i = gl_LocalInvocationIndex, sum = 0u;
    [[unroll]] for (uint k = 0u; k < 7u; k++) {
        uint x = a[8u * k + i];
        if ((x & 1u) != 0u) {
            if ((x & 6u) == 2u) break;
            if ((x & 6u) == 4u) continue;
            o[8u + 8u * k + i] = x;
        }
        sum += x;
    }
    o[i] = sum;
}
