// Two tests of one condition in a row are one, in either sense. With a barrier between them they stay two.
// fires: thread-branches
// at-most: 3 OpBranchConditional
// at-least: 3 OpBranchConditional
#version 460
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint a = src[t], r = a;
    bool large = a > 9u;
    if (large) { r = src[t + 4u]; dst[o] = r; }
    if (large) dst[o + 1u] = r + a;
    if (!large) dst[o + 2u] = r;
    barrier();
    if (large) dst[o + 3u] = a;
    barrier();
    if (large) dst[o + 4u] = r;
}
