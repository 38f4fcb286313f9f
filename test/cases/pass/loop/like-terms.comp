// Like terms gather across shifts, negations, products and vectors.
// fires: like-terms
// at-most: 1 OpIMul
// none: OpISub OpSNegate OpNot
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint x = src[t], y = src[t | 4u], z = src[t | 8u];
    dst[o] = (x << 2) + y + ~x - (3u * x + y);
    dst[o | 1u] = (x + y) * z - y * z + 7u - (z - 1u) * x;
    uvec2 v = uvec2(x, y), w = uvec2(z, x), u = (v + w) * 3u - (v + v + w * 3u);
    dst[o | 2u] = u.x ^ u.y;
}
