// Stores go that both arms overwrite, that nothing reads afterwards, or whose variable is never read.
// fires: dead-stores
// at-most: 6 OpStore
// module-none: Workgroup
#version 460
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };
shared uint unread[4];

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint a = src[t], table[4];
    unread[t] = a;
    dst[o] = 1u;
    if (a > 9u) {
        dst[o] = src[t + 4u];
        dst[o + 1u] = a;
    } else {
        dst[o] = src[t + 8u];
    }
    table[a & 3u] = t;
    table[t] = a;
    dst[o + 2u] = table[a & 3u];
    table[a >> 30] = 7u;
}
