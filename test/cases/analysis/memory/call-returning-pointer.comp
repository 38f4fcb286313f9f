// A call may touch Private variables, whatever it returns.
// flags: -Os
// trap:
// at-least: 3 OpFunctionCall
// result: 3
#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(local_size_x = 1) in;
layout(buffer_reference) buffer Node { uint value; };
layout(push_constant) uniform Push { Node pool; };
layout(binding = 0) buffer Out { uint allocated; };
uint used;
Node allocate(uint value) {
    Node node = Node(uint64_t(pool) + 16ul * used);
    used++;
    node.value = value;
    return node;
}
void main() {
    used = 0u;
    allocate(10u);
    allocate(20u);
    allocate(30u).value += 1u;
    allocated = used;
}
