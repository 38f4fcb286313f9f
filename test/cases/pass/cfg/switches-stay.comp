// A case that falls through, a case that divides, and DontFlatten each keep their switch.
// trap:
// at-least: 3 OpSwitch
#version 460
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[512]; uvec4 rows[128]; };

void main() {
    uint a = src[0], b = src[1], r = 5u;
    switch (a & 3u) {
    case 0u: r = 3u;
    case 2u: r += b; break;
    }
    switch (b) {
    case 0u: break;
    default: r /= b;
    }
    [[dont_flatten]] switch (a) {
    case 1u: r++;
    }
    dst[0] = r;
}
