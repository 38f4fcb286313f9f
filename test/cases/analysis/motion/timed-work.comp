// Work between two readings of the clock stays there.
// not-run: the clock differs from run to run
// trap:
// precedes: Pow OpBranchConditional
#version 460
#extension GL_ARB_shader_clock : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { float x; uint keep; uint ticks; float y; } data;
void main() {
    float x = data.x;
    uint start = clock2x32ARB().x;
    float y = pow(sin(x), cos(x)) * exp(x) + atan(x, 2.0);
    data.ticks = clock2x32ARB().x - start;
    if (data.keep != 0u) data.y = y;
}
