// An `if` that holds only another one joins it, unless the inner test may not run in vain or an else-value differs.
// fires: flatten-branches
// at-most: 5 OpBranchConditional
// at-least: 5 OpBranchConditional
#version 460
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint a = src[t], b = src[t + 4u], r = 1u;
    if (a > 5u) {
        if (a * b < 900u) { r = src[t + 8u]; dst[o] = r; }
    }
    if (b < 256u) {
        if (src[b] > 3u) dst[o + 1u] = a;
    }
    if (a > 7u) {
        r += b;
        if (b > 7u) { r = src[t + 12u]; dst[o + 2u] = b; }
    }
    dst[o + 3u] = r;
}
