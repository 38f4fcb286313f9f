// Selections with no effect go whole, breaks and all; a value that never changes needs no phi.
// fires: dead-code copies
// none: OpSwitch OpSelectionMerge OpVariable
// at-most: 1 OpPhi
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint unread[4], same = src[t + 4u];
    switch (src[t]) {
    case 1u: if (t == 2u) break; unread[t] = 1u;
    default: unread[3u - t] = 2u;
    }
    for (uint i = 0u; i < (src[t] & 7u); i++) {
        uint copy = same;
        if (src[i] > 3u) same = copy;
        dst[o + i] = same;
    }
    dst[o + 9u] = 1u + t;
}
