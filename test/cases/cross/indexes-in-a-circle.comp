// Each phi indexes the next value of the other, so no order of them will do, and one value is evaluated early.
// trap:
// in-loop-at-least: 1 OpCopyObject
// in-loop-at-most: 1 OpCopyObject
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint count; uint total; uint values[16]; } data;
void main() {
    uint a = 1u, b = 2u;
    for (uint i = 0u; i < (data.count & 15u); i++) {
        uint next = data.values[b & 15u];
        b = data.values[a & 15u] + 1u;
        a = next;
    }
    data.total = a * 3u + b;
}
