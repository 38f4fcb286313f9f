// A workgroup size that can be specialized bounds nothing.
// trap:
// at-least: 1 compare
#version 450
layout(local_size_x = 4, local_size_x_id = 0) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    dst[o] = uint(t < 4u);
}
