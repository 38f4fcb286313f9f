// The step comes to share the body's load of the sampler. The test is parted from its branch, so there is no `for`.
// flags: -Os
// fires: translator-shapes
// at-least: 2 OpSampledImage
// at-least: 7 OpLabel
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint words[16]; } data;
layout(binding = 1) uniform texture2D first;
layout(binding = 2) uniform texture2D second;
layout(binding = 3) uniform sampler nearest;
#define TEXEL(image) uint(textureLod(sampler2D(image, nearest), vec2(0.3), 0.0).x * 16.0)
void main() {
    for (uint i = 0u; i < (data.words[0] & 7u); i++, data.words[2] += TEXEL(second)) {
        if (TEXEL(first) == data.words[i + 8u]) continue;
        data.words[1]++;
    }
}
