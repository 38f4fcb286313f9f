// Packing two products whose lanes are all needed as scalars would only add shuffles.
// trap:
// scalar: OpIMul
#version 460
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uvec4 src[64]; };
layout(set = 0, binding = 1) restrict buffer Dst { uvec4 dst[256]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 6;
    uvec4 a = src[t], b = src[t + 4u];
    dst[o].x = a.x * b.z;
    dst[o + 1u].x = a.w * b.y;
    dst[o + 2u].x = (a.x ^ b.y) - (a.w | b.z);
}
