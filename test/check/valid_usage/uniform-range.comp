// The block is larger than the range that a descriptor may have on lavapipe.
// verdict: same
#version 450
layout(binding = 0) uniform Large { uvec4 table[5000]; };
layout(binding = 1) buffer Out { uint o; };
void main() { o = table[o].x + 99u; }
