// Chains of extracts, inserts, constructs and shuffles end as one instruction each, or none.
// fires: shapes
// none: OpCompositeExtract
// at-most: 3 OpVectorShuffle
// at-most: 1 OpCompositeInsert
// at-most: 1 OpCompositeConstruct
#version 460
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uvec4 src[64]; };
layout(set = 0, binding = 1) restrict buffer Dst { uvec4 dst[256]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 6;
    uvec4 a = src[t], b = src[t + 4u];
    dst[o] = a.wzyx.wzyx;
    dst[o + 1u] = uvec4(a.x, a.y, a.z, a.w);
    dst[o + 2u] = uvec4(a.xyz, t);
    uvec4 c = a;
    c.x = b.y; c.y = b.x;
    dst[o + 3u] = c;
    uvec4 d;
    d.x = t; d.y = o; d.z = 7u; d.w = t;
    dst[o + 4u] = d;
    dst[o + 5u] = uvec4(b.w, 1u, b.y, 2u);
    dst[o + 6u] = mix(a, b, bvec4(true, false, false, true));
}
