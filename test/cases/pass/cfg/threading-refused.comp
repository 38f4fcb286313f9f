// Two ways lead to one arm, which would split the invocations that its subgroup operation sees.
// trap:
// at-most: 1 OpGroupNonUniformIAdd
#version 460
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    bool flag;
    switch (src[t] & 3u) {
    case 0u: dst[o] = 1u; flag = true; break;
    case 1u: dst[o + 1u] = 2u; flag = true; break;
    default: flag = false;
    }
    if (flag) dst[o + 2u] = subgroupAdd(t + 1u);
}
