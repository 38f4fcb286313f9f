// The hint keeps the array in memory and the loop alive, where a few instructions would do.
layout(constant_id = 0) const uint WAY = 0;
#ifdef FRAGMENT
const uint STEPS = 500u;
#else
const uint STEPS = 4000u; // on a busy machine, a submission waits for several of the scheduler's time slices
#endif
uint work(uint seed) {
    uint lanes[4] = uint[](seed, WAY, 2u, 3u);
    for (uint i = 0u; i < STEPS; i++) {
        [[dont_unroll]] for (uint j = 0u; j < 4u; j++) lanes[j] ^= lanes[(j + 1u) & 3u] + i;
    }
    return lanes[0];
}
