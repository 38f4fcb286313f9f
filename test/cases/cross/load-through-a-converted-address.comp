// SPIRV-Cross would put the load off until after the store.
// fires: translator-shapes
// at-least: 1 OpCopyObject
// not-run: the checker makes no addresses from integers
#version 450
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(local_size_x = 1) in;
layout(buffer_reference) buffer Cell { uint value; };
layout(binding = 0) buffer Data { uint64_t address; Cell other; uint result; };
void main() {
    uint before = Cell(address).value;
    other.value = 7u;
    result = before + 1u;
}
