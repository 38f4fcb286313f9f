// The next node is loaded in the body, and needed in the continue block. SPIRV-Cross would never declare it.
// fires: translator-shapes
// at-least: 1 OpVariable
// not-run: the checker makes no lists
#version 450
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 1) in;
layout(buffer_reference) buffer Node;
layout(buffer_reference) buffer Node { Node next; uint key; };
layout(binding = 0) buffer List { Node first; uint n, total; };
void main() {
    Node node = first;
    for (uint i = 0u; i < (n & 7u); i++) {
        if (node.key > 5u) total += node.key;
        node = node.next;
    }
}
