// No other load could overlap with this one.
// flags: -O --assume-bound-descriptors
// trap:
// at-least: 1 OpSelectionMerge
#version 450
layout(local_size_x = 8) in;
layout(binding = 0) buffer Out { uint results[8]; };
layout(binding = 1) readonly restrict buffer In { uint data[]; };
void main() {
    uint t = gl_LocalInvocationIndex;
    results[t] = t < 5u ? data[t] : 5u;
}
