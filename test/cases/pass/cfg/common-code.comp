// What both arms compute or store is done once. The load that follows a store in one arm stays there.
// fires: flatten-branches
// at-most: 1 OpIMul
// at-most: 2 OpStore
#version 460
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint a = src[t], b = src[t + 4u];
    if (a > b) {
        uint product = a * b;
        dst[o + (a & 1u)] = b;
        dst[o + 2u] = product + dst[o];
    } else {
        dst[o + 2u] = a * b - dst[o];
    }
}
