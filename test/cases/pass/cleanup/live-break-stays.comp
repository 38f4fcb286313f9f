// A selection whose only effect is to leave a loop stays.
// trap:
// at-least: 2 OpBranchConditional
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    for (uint i = 0u; i < (src[t] & 7u); i++) {
        if (src[i] > 3u) break;
        dst[o + i] = i + 1u;
    }
    dst[o + 9u] = 1u + t;
}
