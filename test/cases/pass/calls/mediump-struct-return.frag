// Of the phis that join the returns member by member, only that of the relaxed member is relaxed.
// fires: inline
// at-least: 2 OpPhi
// at-least: 1 OpPhi+RelaxedPrecision
// at-most: 1 OpPhi+RelaxedPrecision
#version 450
layout(binding = 0) uniform mediump sampler2D image;
layout(location = 0) in mediump vec3 colour;
layout(location = 1) in vec3 position;
layout(location = 0) out vec4 result;
struct Layer { mediump vec3 colour; float depth; };
Layer choose() {
    if (position.x > 0.5) return Layer(textureLod(image, position.xy, 0.0).xyz, position.z);
    return Layer(colour * colour, position.y * 0.3);
}
void main() {
    Layer layer = choose();
    result = vec4(layer.colour, layer.depth);
}
