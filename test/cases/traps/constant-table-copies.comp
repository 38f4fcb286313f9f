// Trap: the front end makes a separate local copy of a constant table for every dynamic lookup.
// Right result: one shared table instead of four; v[0..3] = 29 41 56 75.
// fires: constant-tables
// at-most: 1 OpVariable
// result: 29 41 56 75
// also: -Os
#version 460
layout(local_size_x = 4) in;
layout(set = 0, binding = 0, std430) buffer Out { uint v[]; };
const uint PRIMES[12] = uint[](2u, 3u, 5u, 7u, 11u, 13u, 17u, 19u, 23u, 29u, 31u, 37u);
void main() {
    uint me = gl_LocalInvocationIndex;
    uint sum = PRIMES[me] + PRIMES[me + 4u];
    for (uint k = 0u; k <= me; ++k) sum += PRIMES[k + 1u];
    v[me] = sum + PRIMES[5u + me];
}
