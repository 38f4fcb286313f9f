// A return inside a switch needs no flag.
// fires: inline merge-returns
// none: OpFunctionCall OpBranchConditional OpSelect
// also: --merge-return
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

uint decode(uint x, uint o) {
    uint scale;
    switch (x & 3u) {
    case 0u: scale = 3u; break;
    case 1u: dst[o + 1u] = x; return 9u;
    default: scale = x; break;
    }
    dst[o + 2u] = scale;
    return scale * x;
}

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    dst[o] = decode(src[t], o);
}
