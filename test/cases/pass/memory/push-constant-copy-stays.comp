// Push constants need a uniform index, so the copy that is indexed by invocation stays.
// trap:
// at-least: 1 OpVariable
#version 460
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };
layout(push_constant) uniform Weights { uint weights[8]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint copy[8] = weights;
    dst[o] = copy[t];
}
