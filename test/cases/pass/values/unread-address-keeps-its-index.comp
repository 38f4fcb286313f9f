// A load whose result nothing reads either goes or keeps its index.
// trap:
// module-none: OpUndef
#version 460
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 1) in;
layout(buffer_reference) buffer Node;
layout(buffer_reference) buffer Node { Node next; };
layout(binding = 0) buffer Data { uint n, i, result; Node table[]; };
struct Hit { Node node; uint count; };
void main() {
    Hit hit = Hit(table[i].next, 1u);
    for (uint k = 0u; k < n; k++) hit = Hit(table[i + k].next, n ^ k);
    Hit last = hit;
    result = last.count;
}
