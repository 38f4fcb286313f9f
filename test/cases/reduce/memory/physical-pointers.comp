// Two physical pointers may be one, but two members behind one pointer are apart.
// not-run: its buffer holds device addresses
// fires: memory
// at-least: 3 OpLoad
// at-most: 3 OpLoad
#version 460
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 1) in;
layout(buffer_reference) buffer Node { uint a, b; };
layout(push_constant) uniform Nodes { Node left, right; };

void main() {
    Node p = left, q = right;
    p.a = 1u;
    p.b = 2u;
    uint known = p.a;
    q.b = 3u;
    q.a = known + p.b;
}
