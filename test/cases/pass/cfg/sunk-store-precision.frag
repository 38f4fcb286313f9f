// The phi for a store that both arms make is relaxed like their values. Values of two precisions get none.
// fires: flatten-branches
// at-least: 1 OpPhi+RelaxedPrecision
// at-most: 1 OpPhi
#version 450
layout(binding = 0) uniform mediump sampler2D image;
layout(location = 0) in mediump vec3 colour;
layout(location = 1) in vec3 position;
layout(location = 0) out mediump vec3 alike;
layout(location = 1) out vec3 mixed;
void main() {
    if (position.x > 0.5) alike = textureLod(image, position.xy, 0.0).xyz; else alike = colour * 0.5;
    if (position.y > 0.5) mixed = textureLod(image, position.yz, 0.0).xyz; else mixed = position * 0.3;
}
