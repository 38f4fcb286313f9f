// A return leaves a switch and two loops, past values that are used after them.
// fires: inline merge-returns
// none: OpFunctionCall OpVariable
// also: -Os
// also: --merge-return
// also: --ssa-rewrite --inline-entry-points-exhaustive
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

uint find(uint key, uint n) {
    uint last;
    for (uint i = 0u;; i++) {
        for (uint j = 0u; j < n; j++) {
            switch ((src[i * 4u + j] + key) & 7u) {
            case 0u: return i * 100u + j;
            case 1u: continue;
            case 2u: if (j == 1u) return 7u;
            default: key++;
            }
        }
        last = key * 5u;
        if (i >= n) break;
    }
    return last;
}

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    dst[o] = find(src[t], src[t + 4u] & 3u) + find(t, 2u);
}
