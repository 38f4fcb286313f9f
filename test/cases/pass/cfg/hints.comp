// Flatten overrides the cost, and DontFlatten keeps even a small branch.
// fires: flatten-branches
// at-most: 1 OpBranchConditional
// at-least: 1 DontFlatten
#version 460
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint a = src[t], b = src[t + 4u];
    [[flatten]] if (a > 5u) {
        b = (b ^ b >> 7) * a; b = (b ^ b >> 9) * a; b = (b ^ b >> 11) * a; b = (b ^ b >> 13) * a;
        b = (b ^ b >> 3) * a; b = (b ^ b >> 5) * a; b = (b ^ b >> 15) * a; b = (b ^ b >> 17) * a;
    }
    [[dont_flatten]] if (b > 9u) a *= b;
    dst[o] = a + b;
}
