#version 460
#extension GL_GOOGLE_include_directive : require
#include "luminance.glsl"

layout(location = 0) in vec3 lit;
layout(location = 0) out vec4 color;

void main() { color = vec4(luminance(lit) * vec3(1.0, 0.9, 0.7), 1.0); }
