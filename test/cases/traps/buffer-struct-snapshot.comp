// Trap: a struct holding an array is copied out of a buffer and indexed dynamically. The first copy can become
// one element load; the second cannot be read late from the buffer, because the source is overwritten first.
// Right result: v[0..3] = 13 15 99 99.
// fires: forward-copies
// at-most: 1 OpVariable
// result: 13 15 99 99
// also: -Os
#version 460
layout(local_size_x = 1) in;
struct Row { uint cell[8]; };
layout(set = 0, binding = 0, std430) buffer Out { uint v[4]; Row row; };
void main() {
    uint me = gl_LocalInvocationIndex;
    for (uint k = 0u; k < 8u; ++k) row.cell[k] = 10u + k;
    Row look = row;
    v[0] = look.cell[me + 3u];
    Row kept = row;
    row.cell[me + 5u] = 99u;
    v[1] = kept.cell[me + 5u];
    v[2] = row.cell[5];
    v[3] = row.cell[me + 5u];
}
