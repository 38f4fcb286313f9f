// A built-in or a push constant that two branches need is loaded once, before both. A buffer is not.
// fires: memory
// at-most: 5 OpLoad
// at-least: 5 OpLoad
#version 460
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };
layout(push_constant) uniform Bias { uint bias; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    if (src[t] > 5u) dst[o] = gl_WorkGroupID.x + bias + src[9];
    if (t > 1u) dst[o + 1u] = gl_WorkGroupID.x - bias;
}
