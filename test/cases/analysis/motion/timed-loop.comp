// Nor does it leave a loop that times each iteration.
// not-run: the clock differs from run to run
// trap:
// in-loop-at-least: 1 Pow
#version 460
#extension GL_ARB_shader_clock : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { float x; uint n; uint ticks; float y[]; } data;
void main() {
    float x = data.x;
    for (uint i = 0u; i < data.n; i++) {
        uint start = clock2x32ARB().x;
        data.y[i] = pow(sin(x), cos(x));
        data.ticks += clock2x32ARB().x - start;
    }
}
