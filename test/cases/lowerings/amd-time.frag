// The extension for vertex parameters has no standard form, and stays.
// flags: --amd-ext-to-khr
// none: TimeAMD
// at-least: 1 OpReadClockKHR
// at-least: 1 InterpolateAtVertexAMD
// not-run: a clock differs from run to run
#version 450
#extension GL_AMD_gcn_shader : require
#extension GL_AMD_shader_explicit_vertex_parameter : require
#extension GL_ARB_gpu_shader_int64 : require
layout(location = 0) __explicitInterpAMD in float weight;
layout(location = 0) out float colour;
void main() { colour = float(timeAMD()) * interpolateAtVertexAMD(weight, 1u); }
