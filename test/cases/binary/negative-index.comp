// An index that folds to a negative constant, in code that never runs, must not make the module invalid.
// trap:
// at-least: 2 OpStore
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    int first = 0;
    dst[o] = t + 1u;
    if (src[t] * src[t] == 2u) dst[first - 1] = 1u;
}
