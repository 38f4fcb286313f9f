// Another count, a result of the loop before, an atomic and a subgroup operation each keep two loops apart.
// flags: -O --loop-fusion=64
// trap:
// at-least: 5 OpLoopMerge
#version 450
#extension GL_EXT_control_flow_attributes : require
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint n = src[0] & 31u, s = 0u;
    for (uint i = 0u; i <= n; i++) dst[o + i] = t;
    for (uint i = 0u; i < n; i++) s = s * 3u + src[i];
    for (uint i = 0u; i < n; i++) dst[o + 32u + i] = s;
    for (uint i = 0u; i < n; i++) atomicAdd(dst[o + 64u + i], 1u);
    for (uint i = 0u; i < n; i++) dst[o + 96u + i] = subgroupAdd(i + t);
}
