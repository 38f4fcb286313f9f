// A dynamic lane whose index turns out constant is fixed; one that does not stays dynamic.
// fires: shapes
// at-most: 1 OpVectorExtractDynamic
// at-least: 1 OpVectorExtractDynamic
#version 460
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uvec4 src[64]; };
layout(set = 0, binding = 1) restrict buffer Dst { uvec4 dst[256]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 6;
    uvec4 a = src[t], b = src[t + 4u];
    uint two = 2u;
    dst[o].x = (a + b)[two];
    dst[o + 1u].x = (a * b)[a.x & 3u];
}
