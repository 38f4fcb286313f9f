// Loads from a runtime array, a uniform array and a chain of two leave their guards, on either side.
// flags: -O --assume-bound-descriptors
// fires: guarded-loads --assume-bound-descriptors
// none: OpBranchConditional
// also: -Os --assume-bound-descriptors
#version 450
layout(local_size_x = 8) in;
layout(binding = 0) buffer Out { uvec4 results[8]; };
layout(binding = 1) readonly restrict buffer In { uint data[]; };
layout(binding = 2) uniform Table { uvec4 rows[4]; };
void main() {
    uint t = gl_LocalInvocationIndex, i = results[t].x, j = results[t].y;
    uint a = i < 16u ? data[i] : 5u;
    uint b = j >= 4u ? 7u : rows[j].z;
    uint c = i + j < 3u ? rows[data[i + j] & 3u].x : 9u;
    uint d = t == 3u ? data[9] : 1u;
    results[t] = uvec4(a, b, c, d);
}
