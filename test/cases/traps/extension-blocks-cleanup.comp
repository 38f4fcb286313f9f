// Trap: the module declares an extension that has no bearing on dead code, here subgroup rotation.
// Right result: the dead sine, all local variables and the unused binding go away; v[0..3] = 1 4 7 10.
// fires: dead-code dead-declarations
// none: OpVariable OpExtInst
// module-at-most: 1 OpDecorate+Binding
// result: 1 4 7 10
// also: -Os
#version 460
#extension GL_KHR_shader_subgroup_rotate : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0, std430) buffer Out { uint v[]; };
layout(set = 0, binding = 1, std430) readonly buffer Spare { float spare[]; };
void main() {
    uint me = gl_LocalInvocationIndex;
    const bool TRACE = false;
    float unused = sin(float(me));
    if (TRACE) v[4] = uint(spare[me] + unused);
    uvec2 pair = uvec2(me * 3u, 1u);
    v[me] = subgroupRotate(pair.x, 0u) + pair.y;
}
