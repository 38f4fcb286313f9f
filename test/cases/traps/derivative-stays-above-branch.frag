// Trap: a derivative and an implicit-level sample are computed in uniform flow but used only in a divergent branch.
// Right result: both stay above the branch; the plain pow() may sink into it.
// trap:
// precedes: OpDPdx OpBranchConditional
// precedes: OpImageSampleImplicitLod OpBranchConditional
// also: -Os
#version 460
layout(set = 0, binding = 1) uniform sampler2D picture;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
void main() {
    float slope = dFdx(uv.x * uv.y);
    vec4 texel = texture(picture, uv * 4.0);
    float curve = pow(abs(uv.y) + 0.5, 2.2);
    color = vec4(0.0);
    if ((int(gl_FragCoord.x) & 1) == 0) color = texel * curve + slope;
}
