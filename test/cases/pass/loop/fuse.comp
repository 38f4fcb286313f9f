// Three loops fuse, past a store between them and at a distance that looks back; so do two that test at the bottom.
// flags: -O --disable=partial-unroll --loop-fusion=64
// fires: fuse
// at-most: 2 OpLoopMerge
// also: --loop-invariant-code-motion --loop-peeling --loop-unswitch --loop-fusion=64 --loop-fission=1 --loop-unroll-partial=3
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };
shared uint kept[4];

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint n = src[t] & 31u, s = 0u, j = 0u, k = 7u;
    for (uint i = 0u; i < n; i++) { dst[o + i + 1u] = src[i]; s = s * 3u + i; }
    kept[t] = s;
    for (uint i = 0u; i < n; i++) dst[o + 64u + i] = dst[o + i];
    for (uint i = n; i > 0u; i--) dst[o + 128u + i] = i;
    do dst[o + 160u + j] = t; while (++j < 20u);
    do dst[o + 190u + k] = k; while (++k < 27u);
    memoryBarrierShared();
    dst[o] = kept[t] + j + k;
}
