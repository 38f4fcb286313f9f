// The read that reaches further is not sure to run, so it proves nothing.
// trap:
// at-least: 2 OpBranchConditional
// none: OpSelect
#version 450
layout(binding = 0) uniform U { float bias; float scale; };
layout(location = 0) in vec4 base;
layout(location = 0) out vec4 color;
void main() {
    float r = base.r;
    if (base.g > 0.5) r += bias;
    if (r < 0.25) discard;
    color = vec4(r * scale);
}
