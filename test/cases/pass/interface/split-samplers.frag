// Variables, arrays and parameters are split. NonUniform reaches the joined value, and a fetch joins nothing.
// flags: --split-combined-image-sampler
// module-at-least: 1 OpName+"plain_image"
// module-at-least: 1 OpName+"many_sampler"
// module-at-least: 1 OpName+"parameter_sampler"
// module-none: OpName+"separate_image"
// none: OpImage
// at-least: 1 OpSampledImage+NonUniform
// at-most: 4 OpSampledImage
// flags: -O --split-combined-image-sampler --resolve-binding-conflicts
// fires: --resolve-binding-conflicts
// module-at-least: 1 OpDecorate+Binding+5
// not-compared: the descriptors change
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform mediump sampler2D plain;
layout(binding = 1) uniform sampler2D many[4];
layout(binding = 2) uniform texture2D separate;
layout(binding = 3) uniform sampler linear;
layout(location = 0) in vec2 uv;
layout(location = 1) flat in int index;
layout(location = 0) out vec4 colour;
vec4 look_up(sampler2D parameter, float scale) { return texture(parameter, uv * scale); }
vec4 last_of(sampler2D all[4]) { return look_up(all[3], 3.0) + textureQueryLod(all[2], uv).x; }
void main() {
    colour = look_up(plain, 2.0) + last_of(many) + texture(many[nonuniformEXT(index & 3)], uv) +
             texelFetch(plain, ivec2(1), 0) + texture(sampler2D(separate, linear), uv);
}
