// Physical pointers in a cycle, and numbers of other widths.
#version 450
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(buffer_reference) buffer Node;
layout(buffer_reference) buffer Node { Node next; float16_t weight; u8vec2 tag; double sum; };
layout(push_constant) uniform Start { Node first; };

void main() {
    int64_t count = 0;
    for (Node node = first; uint64_t(node) != 0; node = node.next) {
        switch (int(node.tag.x + uint8_t(3))) {
        case 4: count += int16_t(node.weight * 2.0hf); break;
        default: count = subgroupAdd(int(count)) << 3;
        }
        node.sum = double(count) / 4.0;
    }
}
