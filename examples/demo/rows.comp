// The demo's shader. rows.comp.spv is this file after `glslang -V -g`, so that the demo needs no compiler.
#version 460
layout(local_size_x = 64) in;
layout(binding = 0) writeonly buffer Rows { uvec2 extents[]; };

void main() {
    // Where does a row of a triangular matrix start, and how many tiles of 16 cover it?
    uint row = gl_GlobalInvocationID.x, start = 0u, tiles = 0u;
    for (uint i = 0u; i < row; i++) start += i + 1u;
    for (int left = int(row) + 1; left > 0; left -= 16) tiles++;
    extents[row] = uvec2(start, tiles);
}
