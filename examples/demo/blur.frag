// The demo's shader. blur.frag.spv is this file after `glslang -V`, so that the demo needs no compiler.
#version 460
layout(binding = 0) uniform sampler2D picture;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

vec4 tap(int offset, float weight) {
    if (weight == 0.0) return vec4(0.0);
    return textureLod(picture, uv + vec2(offset, 0) / 512.0, 0.0) * weight;
}

void main() {
    float weights[4] = float[](0.25, 0.5, 0.25, 0.0);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; i++) sum += tap(i - 1, weights[i]);
    color = sum;
}
