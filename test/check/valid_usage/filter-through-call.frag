// The sampler meets its integer image, and the shadow map its comparison, only inside functions.
// verdict: same
#version 450
layout(binding = 0) uniform itexture2D numbers;
layout(binding = 1) uniform sampler plain;
layout(binding = 2) uniform sampler2DShadow shadow;
layout(location = 0) in vec3 v;
layout(location = 0) out vec4 color;
vec4 look(itexture2D t, sampler s) { return vec4(texture(isampler2D(t, s), v.xy)); }
float lit(sampler2DShadow map) { return texture(map, v); }
void main() { color = look(numbers, plain) + lit(shadow); }
