// One member of the struct is used, so only that is loaded.
// fires: dead-lanes
// none: OpCompositeExtract OpCopyLogical
#version 450
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 1) in;
struct Table { float w[15]; float scale; };
layout(buffer_reference, std430, buffer_reference_align = 16) readonly buffer Reference { Table table; };
layout(binding = 0) buffer Data { Reference reference; float result; };
void main() {
    Table table = reference.table;
    result = table.scale;
}
