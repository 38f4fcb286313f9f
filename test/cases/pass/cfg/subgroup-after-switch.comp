// The invocations of different cases meet again before the sum, so it does not move into their case.
// trap:
// at-least: 1 OpBranchConditional
#version 460
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[512]; uvec4 rows[128]; };

void main() {
    uint t = gl_LocalInvocationIndex;
    bool sums = false;
    switch (src[t] & 3u) {
    case 0u: dst[t + 8u] = 1u;
    case 1u: sums = true; dst[t + 16u] = 2u; break;
    }
    if (sums) dst[t] = subgroupAdd(t);
}
