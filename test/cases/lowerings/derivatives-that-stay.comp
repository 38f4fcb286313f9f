// flags: --replace-invalid-opcode
// trap:
// at-least: 1 OpDPdx
// at-least: 1 OpControlBarrier
// not-run: no code changes
#version 460
#extension GL_NV_compute_shader_derivatives : require
layout(local_size_x = 2, local_size_y = 2, derivative_group_quadsNV) in;
layout(binding = 0) buffer Data { float values[]; };
void main() {
    float slope = dFdx(values[gl_LocalInvocationIndex]);
    barrier();
    values[gl_LocalInvocationIndex] = slope;
}
