// A switch with cheap cases becomes selects.
// fires: flatten-branches
// none: OpSwitch OpPhi
#version 460
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[512]; uvec4 rows[128]; };

void main() {
    uint a = src[0], b = src[1], r = 5u, s = b;
    switch (a & 3u) {
    case 0u: r = 3u; break;
    case 2u: r = b + 1u; break;
    }
    switch (int(b & 3u) - 1) {
    case -1:
    case 1: s = a; break;
    case 0: break;
    default: s = a ^ b;
    }
    dst[0] = r;
    dst[1] = s;
}
