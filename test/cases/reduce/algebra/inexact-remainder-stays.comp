// A remainder that devices round differently is left to them; an exact one folds.
// fires: folding
// at-least: 1 OpFMod
// at-most: 1 OpFMod
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    float large = 78.233, small = -7.5;
    dst[o] = floatBitsToUint(mod(large, 3.14));
    dst[o + 1u] = floatBitsToUint(mod(small, 2.0));
}
