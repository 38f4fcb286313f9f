// Only one lane of the accumulator is read, so the loop carries a scalar and loads one word.
// fires: dead-lanes
// scalar: OpPhi OpIMul OpIAdd
// in-loop-at-most: 1 OpLoad
#version 460
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uvec4 sum = uvec4(1u, 2u, 3u, 4u);
    for (uint i = 0u; i < (src[t] & 7u); i++)
        sum = sum * uvec4(src[i], src[i + 8u], src[i + 16u], src[i + 24u]) + uvec4(5u);
    dst[o] = sum.z;
}
