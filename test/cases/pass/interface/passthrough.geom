// The pipeline copies passthrough inputs to the output vertices, though no code reads them.
// flags: -O
// trap:
// module-at-least: 2 OpDecorate+PassthroughNV
// flags: --remove-unused-interface-variables --eliminate-dead-variables
// trap:
// module-at-least: 2 OpDecorate+PassthroughNV
// not-run: lavapipe has no passthrough geometry shaders
#version 450
#extension GL_NV_geometry_shader_passthrough : require
layout(triangles) in;
layout(passthrough) in gl_PerVertex { vec4 gl_Position; };
layout(location = 0, passthrough) in Inputs { vec2 uv; };
layout(push_constant) uniform P { int layer; };
void main() { gl_Layer = layer; }
