// The body ends up in the continue block. HLSL cannot load a struct in a clause of a for, so the test is parted from its branch.
// fires: translator-shapes
// in-loop-at-least: 3 OpLabel
#version 450
layout(local_size_x = 1) in;
struct Node { vec4 colour; uint next; };
layout(binding = 0) buffer List { Node nodes[16]; };
layout(binding = 1) buffer Copies { uint count; Node copies[16]; };
void main() {
    uint n = count & 15u;
    for (uint i = 0u; i < n; i++) copies[i] = nodes[n - i];
}
