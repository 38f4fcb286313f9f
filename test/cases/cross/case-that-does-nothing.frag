// Case 2 could go straight to the merge block, which SPIRV-Cross cannot write in GLSL ES 1.00.
// fires: translator-shapes
// at-least: 5 OpLabel
#version 450
layout(binding = 0) uniform Settings { int mode; vec4 tint; };
layout(location = 0) in vec4 shade;
layout(location = 0) out vec4 colour;
void main() {
    vec4 base = shade, picked;
    switch (mode) {
    case 0: picked = sin(base) * tint; break;
    case 2: picked = base; break;
    default: picked = pow(base, tint); break;
    }
    colour = picked;
}
