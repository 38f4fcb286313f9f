// Trap: unsigned counters that leave their range by wrapping, one by adding a step with its top bit set.
// Trip counts are worked out modulo 2^32: the first loop runs four times and the second three times.
// Right result: v[0..1] = 16 3.
// trap:
// result: 16 3
// also: -Os
#version 460
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Out { uint v[]; };
void main() {
    uint sum = gl_LocalInvocationIndex, trips = gl_LocalInvocationIndex;
    [[unroll]] for (uint i = 7u; i <= 7u; i += 4294967294u) sum += i;
    [[dont_unroll]] for (uint i = 4294967293u; i > 4u; ++i) trips++;
    v[0] = sum;
    v[1] = trips;
}
