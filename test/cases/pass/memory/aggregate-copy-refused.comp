// The source changes after the read but before the next iteration, and the second copy is itself changed.
// trap:
// at-least: 2 OpVariable
#version 460
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };
struct Row { uint cell[6]; };
layout(set = 0, binding = 2) restrict buffer Rows { Row rows[4]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    Row copy = rows[t];
    [[dont_unroll]] for (uint i = 0u; i < (src[t] & 7u); i++) {
        dst[o + i] = copy.cell[i % 6u];
        rows[t].cell[(i + 1u) % 6u] = i;
    }
    Row changed = rows[t];
    changed.cell[2] = 9u;
    dst[o + 8u] = changed.cell[src[t + 4u] % 6u];
}
