// One lane is read after the loop, but every lane gets there in some iteration.
// trap:
#version 460
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uvec4 v = uvec4(src[t], src[t + 4u], src[t + 8u], src[t + 12u]);
    for (uint i = 0u; i < (src[t + 16u] & 7u); i++) v = v.yzwx + uvec4(1u, 2u, 3u, 4u);
    dst[o] = v.x;
}
