// The phi that joins the returns has the precision of the call.
// fires: inline
// at-least: 1 OpPhi+RelaxedPrecision
#version 450
layout(binding = 0) uniform mediump sampler2D image;
layout(location = 0) in mediump vec3 colour;
layout(location = 0) out mediump vec3 result;
mediump vec3 grade(mediump vec3 c) {
    if (c.x > 1.0) return textureLod(image, c.xy, 0.0).xyz;
    return c * 0.5;
}
void main() { result = grade(colour) * colour; }
