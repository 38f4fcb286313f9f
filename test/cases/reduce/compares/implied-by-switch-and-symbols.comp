// A case, a default, an early return and a chain of symbolic compares decide those under them.
// fires: compares
// at-most: 3 compare
#version 450
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint a = src[t], b = src[t + 4u], c = src[t + 8u];
    switch (a & 7u) {
    case 2u:
    case 3u: dst[o] = uint((a & 7u) < 4u); break;
    default: dst[o + 1u] = uint((a & 7u) == 3u);
    }
    if (c > 1000u) return;
    dst[o + 2u] = uint(c + 1u < 2000u);
    if (a < b && b <= c) {
        dst[o + 3u] = uint(b > a) + uint(a == b) + uint(a < c);
        dst[o + 4u] = uint(b <= 1000u);
    }
}
