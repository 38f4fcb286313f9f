// A part of what was stored is extracted, and a store of what is already there goes.
// fires: memory
// at-most: 2 OpLoad
// at-most: 2 OpStore
#version 460
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uvec4 src[64]; };
layout(set = 0, binding = 1) restrict buffer Dst { uvec4 dst[256]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 6;
    uvec4 a = src[t];
    dst[o] = a;
    dst[o + 1u].x = dst[o].y * dst[o].w;
    dst[o] = a;
}
