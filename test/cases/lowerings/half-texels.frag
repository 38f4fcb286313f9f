// Conversions: one of the texel, however many lanes are taken from it, and one of the result.
// flags: --ssa-rewrite --convert-relaxed-to-half
// fires: --convert-relaxed-to-half
// at-least: 2 OpFConvert
// at-most: 2 OpFConvert
// not-run: the results have less precision
#version 460
precision mediump float;
layout(binding = 0) uniform mediump sampler2D image;
layout(location = 0) in highp vec2 uv;
layout(location = 0) out vec4 result;
void main() {
    vec4 texel = texture(image, uv + dFdx(uv));
    result = vec4(texel.rgb * texel.a, texel.g);
}
