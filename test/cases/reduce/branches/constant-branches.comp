// Constant conditions fold, also where a nested break or a continue still needs its construct.
// fires: reduce simplify-cfg
// none: OpLoopMerge OpIMul
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint k = 2u, x = src[t];
    switch (k) {
    case 1u: x *= x;
    case 2u: if (x > 4u) { dst[o + 1u] = x; if (x > 9u) break; }
    case 3u: x += 3u; break;
    default: x *= t;
    }
    do {
        if (x == 4u) { dst[o + 2u] = 1u; continue; }
        if (k != 2u) x *= x;
        x++;
    } while (k > 2u);
    dst[o] = x;
}
