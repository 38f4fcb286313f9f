// A later member is read on every path, before the branch or after it, so the buffer is bound that far.
// fires: flatten-branches
// none: OpBranchConditional
#version 450
layout(binding = 0) uniform Before { float gain; uint is_on; };
layout(binding = 1) uniform After { float bias; float scale; };
layout(location = 0) in vec4 base;
layout(location = 0) out vec4 color;
void main() {
    float a = base.a, r = base.r;
    if (is_on != 0u) a *= gain;
    if (base.g > 0.5) r += bias;
    color = vec4(r, base.gb, a * scale);
}
