// Two members of a large struct get loads of their own. The small one is loaded whole.
// fires: dead-lanes
// at-most: 2 OpCompositeExtract
// at-least: 2 OpCompositeExtract
#version 450
layout(local_size_x = 1) in;
struct Large { uint first; uint rest[63]; };
struct Small { uint a, b, c; };
layout(binding = 0) buffer Data { Large large; Small small; uint result; };
void main() {
    Large l = large;
    Small s = small;
    large.first = 1u;
    small.a = 2u;
    result = l.first * l.rest[7] + s.a * s.c;
}
