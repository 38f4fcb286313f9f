// Each guard stays: others may write the memory, the descriptor is chosen at run time, the index must be
// uniform, the texel at zero has an offset, the branch is uniform, or the arm does too much else.
// flags: -O --assume-bound-descriptors
// trap:
// at-least: 9 OpSelectionMerge
#version 450
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer Out { uint results[8][16]; };
layout(binding = 1) readonly restrict buffer In { uint data[16]; };
layout(binding = 2) readonly buffer Aliased { uint aliased[16]; };
layout(binding = 3) uniform Table { uvec4 row; } tables[2];
layout(binding = 4) uniform usampler2D pictures[2];
layout(push_constant) uniform Push { uint n; uint pushed[8]; };
void main() {
    uint t = gl_LocalInvocationIndex, i = results[t][15];
    results[t][0] = i < 16u ? aliased[i] : 5u;
    results[t][1] = i < 2u ? tables[nonuniformEXT(i)].row.x : 5u;
    results[t][2] = i - 1u < 2u ? texelFetch(pictures[nonuniformEXT(i - 1u)], ivec2(0), 0).x : 5u;
    results[t][3] = t == 5u ? pushed[i & 7u] : 5u;
    results[t][4] = i - 1u < 3u ? texelFetchOffset(pictures[0], ivec2(i), 0, ivec2(-1)).x : 5u;
    results[t][5] = n < 16u ? data[n] : 5u;
    results[t][6] = i < 15u ? uint(pow(abs(sin(float(data[i] & 3u))), 2.5) > 0.5) : 5u;
    results[t][7] = i < 14u ? data[i] / (t + 1u) : 5u;
    uint kept = 5u;
    [[dont_flatten]] if (i < 13u) kept = data[i];
    results[t][8] = kept;
    /* These two go, so that no other is alone. */
    results[t][9] = (i < 12u ? data[i] : 5u) + (i < 11u ? data[i + 1u] : 5u);
}
