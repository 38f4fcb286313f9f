// The step comes to share the body's load of a combined image and sampler.
// flags: -O
// fires: translator-shapes
// at-least: 2 OpImageSampleExplicitLod
// at-least: 7 OpLabel
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint words[16]; } data;
layout(binding = 1) uniform sampler2D image;
#define TEXEL(u) uint(textureLod(image, vec2(u, 0.3), 0.0).x * 16.0)
void main() {
    for (uint i = 0u; i < (data.words[0] & 7u); i++, data.words[2] += TEXEL(float(data.words[1]))) {
        if (TEXEL(float(i)) == data.words[i + 8u]) continue;
        data.words[1]++;
    }
}
