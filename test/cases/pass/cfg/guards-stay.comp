// A branch that guards a division, an index, a store or a subgroup operation stays.
// trap:
// at-least: 4 OpBranchConditional
#version 460
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint a = src[t], b = src[t + 4u], r = 1u;
    if (b != 0u) r = a / b;
    if (a < 256u) r += src[a];
    if (r > 3u) dst[o + 1u] = r;
    if (t > 1u) r = subgroupAdd(r);
    dst[o] = r;
}
