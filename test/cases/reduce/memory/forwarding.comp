// Stores reach loads past other elements, other variables, branches and loops, in buffers and shared memory.
// fires: memory
// at-most: 3 OpLoad
// none: OpVariable
#version 460
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };
layout(set = 0, binding = 2) restrict buffer Other { uint other[32]; };
shared uint cell[4];

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint a = src[t], n = src[t + 4u] & 7u;
    dst[o] = a;
    dst[o + 1u] = n;
    cell[t] = a ^ n;
    if (a > 9u) dst[o + 2u] = dst[o];
    for (uint i = 0u; i < n; i++) other[t * 8u + i] = dst[o + 1u] + cell[t];
    dst[o + 3u] = dst[o] - cell[t];
}
