// Equal tables are one, however they were filled. A different table and one that is written stay apart.
// fires: constant-tables
// at-most: 3 OpVariable
// at-least: 3 OpVariable
#version 460
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint whole[4] = uint[](2u, 3u, 5u, 7u), other[4] = uint[](2u, 3u, 5u, 8u), written[4] = whole, pieces[4];
    pieces[0] = 2u; pieces[1] = 3u; pieces[2] = 5u; pieces[3] = 7u;
    written[src[t] & 3u] = 1u;
    uint i = src[t + 4u] & 3u;
    dst[o] = whole[i];
    dst[o + 1u] = pieces[src[t + 8u] & 3u];
    dst[o + 2u] = other[i];
    dst[o + 3u] = written[i];
}
