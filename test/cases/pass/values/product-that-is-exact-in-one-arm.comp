// The product cannot wrap under the tests, but it does after them, so there its division stays.
// trap:
// at-least: 3 OpUDiv
#version 450
layout(local_size_x = 4) in;
layout(binding = 0) restrict readonly buffer Source { uint src[1024]; };
layout(binding = 1) restrict buffer Destination { uint dst[256]; };
void main() {
    uint t = gl_LocalInvocationIndex;
    uint x = ~src[t], a = src[t + 4u] * 0x9e3779b8u | 1u, b = src[t + 8u] * 0x85ebca6au | 1u, product = a * b;
    dst[t] = x / a / b;
    if (a < 100u && b < 100u) dst[t + 4u] = x % product;
    dst[t + 8u] = x / product;
}
