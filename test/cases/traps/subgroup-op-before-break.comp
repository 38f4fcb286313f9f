// Trap: a subgroup sum sits in the block that breaks out of a loop, so only lanes leaving on that trip take part.
// Authors expect it not to move after the loop or merge with the earlier sum; only maximal reconvergence promises it.
// Right result (subgroup size 4 or more): v[0..3] = 1004 1006 1004 1006.
// trap:
// result: 1004 1006 1004 1006
// at-least: 2 OpGroupNonUniformIAdd
// in-loop-at-least: 1 OpGroupNonUniformIAdd
// also: -Os
#version 460
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0, std430) buffer Out { uint v[]; };
void main() {
    uint me = gl_LocalInvocationIndex;
    uint weight = me + 1u;
    uint everyone = subgroupAdd(weight);
    uint bucket = me & 1u;
    uint peers;
    for (;;) {
        if (subgroupBroadcastFirst(bucket) == bucket) {
            peers = subgroupAdd(weight);
            break;
        }
    }
    v[me] = everyone * 100u + peers;
}
