// Trap: specialization constants set a trip count, an array length and a branch; two share the same default.
// Defaults must not be folded or merged unless that one constant is frozen.
// Right result: v[0..1] = 6 10 by default; with ids 0=4, 1=3, 2=1 it is 1030 1042.
// trap:
// result: 6 10
// result: 1030 1042 with --specialize 0=4 --specialize 1=3 --specialize 2=1
// also: -Os
#version 460
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 2) in;
layout(set = 0, binding = 0, std430) buffer Out { uint v[]; };
layout(constant_id = 0) const uint TAPS = 2u;
layout(constant_id = 1) const uint GAIN = 2u;
layout(constant_id = 2) const bool BIAS = false;
void main() {
    uint me = gl_LocalInvocationIndex;
    uint tap[TAPS];
    [[unroll]] for (uint k = 0u; k < TAPS; ++k) tap[k] = me + k + 1u;
    uint sum = 0u;
    [[unroll]] for (uint k = 0u; k < TAPS; ++k) sum += tap[k] * GAIN;
    if (BIAS) sum += 1000u;
    v[me] = sum;
}
