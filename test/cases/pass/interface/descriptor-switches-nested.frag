// An image and a sampler that are chosen apart need a switch in a switch, and one index for both needs one.
// flags: -O --replace-desc-array-access-using-var-index
// fires: --replace-desc-array-access-using-var-index
// at-least: 8 OpImageSampleExplicitLod
// at-most: 8 OpImageSampleExplicitLod
// at-most: 5 OpSwitch
#version 450
layout(binding = 0) uniform texture2D images[3];
layout(binding = 4) uniform sampler samplers[2];
layout(binding = 8) uniform texture2D pair[2];
layout(push_constant) uniform Choice { uint a, b; };
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;
void main() {
    uint second = b & 1u;
    colour = textureLod(sampler2D(images[a % 3u], samplers[second]), uv, 0.0) +
             textureLod(sampler2D(pair[second], samplers[second]), uv, 0.0);
}
