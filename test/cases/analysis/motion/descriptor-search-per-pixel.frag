// The loop makes the index uniform. Its closed form would index the textures by a value of each pixel.
// trap:
// in-loop-at-least: 1 OpImageSampleExplicitLod
// flags: -Os
// trap:
// in-loop-at-least: 1 OpImageSampleExplicitLod
#version 450
layout(binding = 0) uniform sampler2D textures[16];
layout(location = 0) flat in uint material;
layout(location = 1) in vec2 uv;
layout(location = 0) out vec4 colour;
void main() {
    colour = vec4(0);
    for (uint i = 0u; i < 16u; i++) {
        if (i == material) {
            colour = textureLod(textures[i], uv, 0.0);
            break;
        }
    }
}
