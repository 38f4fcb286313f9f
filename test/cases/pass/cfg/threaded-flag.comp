// A flag that each arm sets decides the next branch, so the two branches are one.
// fires: thread-branches
// at-most: 1 OpBranchConditional
// none: OpSwitch
#version 460
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint a = src[t], tag, value;
    if (a > 9u) { dst[o] = a; tag = 1u; value = src[t + 4u]; } else { tag = 2u; value = a; }
    switch (tag) {
    case 1u: dst[o + 1u] = value; break;
    case 2u: dst[o + 2u] = value; break;
    default: dst[o + 3u] = value;
    }
    dst[o + 4u] = value;
}
