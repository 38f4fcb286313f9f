// One lane differs, so this is no broadcast.
// trap:
// at-least: 1 OpIMul
#version 460
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uvec4 src[64]; };
layout(set = 0, binding = 1) restrict buffer Dst { uvec4 dst[256]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 6;
    uint a = src[t].x, b = src[t].y;
    dst[o] = uvec4(a, a, b, a) * uvec4(b);
}
