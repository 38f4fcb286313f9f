// Both arms take the same derivative and sample, but each with its own invocations.
// trap:
// at-least: 2 OpDPdx
// at-least: 2 OpImageSampleImplicitLod
#version 460
layout(set = 0, binding = 0) uniform sampler2D picture;
layout(push_constant) uniform Mode { int mode; };
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    if (mode > 0) color = texture(picture, uv) + dFdx(uv.x);
    else color = texture(picture, uv) * dFdx(uv.x);
}
