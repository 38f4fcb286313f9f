// SPIRV-Cross's own copy for a swap is declared once, however often it writes the loop.
// trap:
// at-least: 1 OpCopyObject
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint n, a, b; };
void main() {
    uint x = a, y = b, count = n & 7u;
    for (uint i = 0u; i < count; i++) {
        uint kept = x;
        x = y;
        y = kept;
    }
    a = x;
    b = y;
}
