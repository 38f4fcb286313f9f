// Lavapipe has no extension for this capability.
// verdict: unsupported: .* lacks shaderSMBuiltins
#version 450
#extension GL_NV_shader_sm_builtins : require
layout(location = 0) out uint multiprocessor;
void main() { multiprocessor = gl_SMIDNV; }
