// A vector whose lanes were stored one by one is not read back, and they overwrite a store of the whole.
// fires: dead-stores memory
// at-most: 2 OpLoad
// at-most: 8 OpStore
#version 460
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[512]; uvec4 rows[128]; };

void main() {
    uint a = src[0], b = src[1];
    rows[0] = uvec4(a, b, 1u, 2u);
    rows[0].z = a ^ b;
    rows[1] = rows[0];

    rows[2] = uvec4(a);
    rows[2].x = b;
    rows[2].y = 3u;
    rows[2].w = a + b;
    rows[2].z = a - b;
    rows[3] = rows[2];
}
