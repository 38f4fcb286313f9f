// Division by an undefined lane is undefined behaviour, so the divisor's unread lanes are still computed.
// trap:
// module-none: OpUndef
#version 460
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uvec4 src[64]; };
layout(set = 0, binding = 1) restrict buffer Dst { uvec4 dst[256]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 6;
    uvec4 divisor = uvec4(src[t].x | 1u, src[t + 4u].x | 2u, src[t + 8u].x | 4u, src[t + 12u].x | 8u);
    dst[o].xy = (src[t + 16u] / divisor).xy;
}
