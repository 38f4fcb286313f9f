// The loop has no result, but its way out reads a descriptor that may be unbound. That must not come to run.
// trap:
#version 450
layout(local_size_x = 4) in;
layout(binding = 0) buffer Data { uint limit, result[4]; };
layout(binding = 1) uniform Material { uint factor; } materials[2];
uint spare[2];
uint pick(uint x) {
    switch (x & 3u) {
    case 1u: return 7u;
    }
    return x - 3u;
}
void main() {
    result[gl_LocalInvocationIndex] = 1u;
    uint last = limit | 1u;
    for (int i = 0; i < 2; i++) {
        if (uint(i) >= last) {
            spare[i] = materials[i].factor < 9u ? pick(last) : 128u;
            break;
        }
    }
}
