// The element is read through the address, with an alignment that holds for every index.
// fires: forward-copies
// none: OpVariable
// at-least: 2 OpLoad+Aligned+4
#version 450
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 1) in;
struct Table { float w[16]; float scale; };
layout(buffer_reference, std430, buffer_reference_align = 16) readonly buffer Reference { Table table; };
layout(binding = 0) buffer Data { Reference reference; uint i, j; float result; };
void main() {
    Table table = reference.table;
    result = table.w[i & 15u] * table.w[j & 15u];
}
