// Early returns become if-else, with no wrapper left.
// fires: inline merge-returns simplify-cfg
// none: OpFunctionCall OpSwitch OpVariable
// also: -Os
// also: --merge-return
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

uint grade(uint x, uint o) {
    if (x < 4u) { dst[o + 1u] = x; return 1u; }
    if (x < 99u) { dst[o + 2u] = x; return x * 3u; }
    return x >> 1;
}

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    dst[o] = grade(src[t], o);
}
