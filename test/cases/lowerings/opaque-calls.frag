// Only the function that takes a sampler is inlined.
// flags: --inline-entry-points-opaque
// at-least: 2 OpFunctionCall
// at-most: 2 OpFunctionCall
// at-least: 2 OpImageSampleImplicitLod
#version 460
layout(binding = 0) uniform sampler2D image;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;
vec2 twice(vec2 place) { return place + place; }
vec4 fetch(sampler2D from, vec2 place) { return texture(from, place); }
void main() { result = fetch(image, twice(uv)) + fetch(image, twice(uv.yx)); }
