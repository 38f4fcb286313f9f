// Workgroup blocks with an explicit layout share their memory.
// trap:
// at-least: 1 OpLoad
// at-least: 3 OpStore
#version 460
#extension GL_EXT_shared_memory_block : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) buffer Result { uint result; };
shared First { uint word; } first;
shared Second { uint word; } second;

void main() {
    first.word = 1u;
    second.word = 2u;
    result = first.word;
}
