// Before SPIR-V 1.4 the copy is made, and the element converted, member by member.
// target: vulkan1.1
// fires: forward-copies
// none: OpVariable
#version 450
layout(local_size_x = 1) in;
struct Item { float scale; float bias; };
struct Table { Item items[16]; };
layout(binding = 0) uniform Constants { Table table; } constants;
layout(binding = 1) buffer Data { int index; float result; };
void main() {
    Table table = constants.table;
    Item item = table.items[index & 15];
    result = item.scale * item.bias;
}
