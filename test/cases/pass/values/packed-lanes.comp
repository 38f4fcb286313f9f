// The same arithmetic on each lane of the same vectors becomes vector arithmetic, whatever its order.
// fires: pack-lanes
// at-most: 1 OpIMul
// at-most: 1 OpBitwiseXor
// at-most: 1 OpISub
// none: OpCompositeExtract
#version 460
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uvec4 src[64]; };
layout(set = 0, binding = 1) restrict buffer Dst { uvec4 dst[256]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 6;
    uvec4 a = src[t], b = src[t + 4u], c = src[t + 8u];
    uint w = ((a.w * b.w) ^ 9u) - c.x, x = ((b.x * a.x) ^ 3u) - c.w;
    uint z = ((a.z * b.z) ^ 7u) - c.y, y = ((a.y * b.y) ^ 5u) - c.z;
    dst[o] = uvec4(x, y, z, w);
}
