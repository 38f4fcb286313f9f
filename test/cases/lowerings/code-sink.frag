// flags: --ssa-rewrite --code-sink
// fires: --code-sink
// precedes: OpBranchConditional Pow
// precedes: OpDPdx OpBranchConditional
#version 460
layout(location = 0) in vec4 colour;
layout(location = 0) out vec4 result;
void main() {
    vec4 costly = pow(abs(colour), vec4(2.2)), slope = dFdx(colour);
    result = colour;
    if (colour.a > 0.5) result = costly + slope;
}
