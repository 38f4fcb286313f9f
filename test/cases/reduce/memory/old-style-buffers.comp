// Before SPIR-V 1.3 both kinds of buffer are Uniform. The block is loaded once, and the buffer block again.
// target: vulkan1.0
// fires: memory
// at-least: 3 OpLoad
// at-most: 3 OpLoad
#version 460
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) buffer Words { uint words[3]; };
layout(set = 0, binding = 1) uniform Index { uint index; };

void main() {
    uint k = index, before = words[0];
    words[k & 1u] = k;
    words[2] = before + words[0] + index;
}
