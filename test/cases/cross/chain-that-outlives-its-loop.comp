// One access chain serves in the loop and after it, so its base is needed there too.
// fires: translator-shapes
// at-least: 1 OpVariable
// not-run: the checker makes no arrays of addresses
#version 450
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(local_size_x = 1) in;
layout(buffer_reference) buffer Cell { uint value; };
layout(binding = 0) buffer Data { Cell cells[4]; uint n; };
void main() {
    Cell cell;
    for (uint i = 0u;; i++) {
        cell = cells[i & 3u];
        cell.value += i;
        if (i >= (n & 7u)) break;
    }
    cell.value *= 3u;
}
