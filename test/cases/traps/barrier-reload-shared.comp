// Trap: the same shared cell is read on both sides of a barrier, and only another invocation writes it.
// The second read must not reuse the first, and the first store must not be dropped as overwritten.
// Right result: v[0..3] = 2020 3030 4040 1010.
// trap:
// result: 2020 3030 4040 1010
// also: -Os
#version 460
layout(local_size_x = 4) in;
layout(set = 0, binding = 0, std430) buffer Out { uint v[]; };
shared uint cell[4];
void main() {
    uint me = gl_LocalInvocationIndex;
    uint next = (me + 1u) & 3u;
    cell[me] = me + 1u;
    barrier();
    uint first = cell[next];
    barrier();
    cell[me] = (me + 1u) * 10u;
    barrier();
    uint second = cell[next];
    v[me] = first * 1000u + second;
}
