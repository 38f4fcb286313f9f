// A broadcast stays one through branches, loops, casts and a lane that is chosen at run time.
// fires: shapes
// scalar: OpPhi
// scalar: OpIMul
// scalar: OpBitwiseXor
// scalar: OpBitcast
// none: OpVectorExtractDynamic
#version 460
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[512]; uvec4 rows[128]; };

void main() {
    uvec4 v = uvec4(src[0]);
    if (src[1] > 9u) v = uvec4(src[src[2] & 7u]);
    for (uint i = 0u; i < (src[3] & 7u); i++) {
        v *= uvec4(src[i]);
        if (src[i] > 5u) v ^= uvec4(i);
    }
    rows[0] = uvec4(ivec4(v) >> 3);
    dst[0] = v[src[4] & 3u];
}
