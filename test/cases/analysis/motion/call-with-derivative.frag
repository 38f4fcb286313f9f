// A call may take a derivative of its argument, so the whole quad computes that before the branch.
// flags: -Os
// trap:
// at-least: 1 OpFunctionCall
// precedes: Exp OpBranchConditional
#version 450
layout(binding = 0) uniform sampler2D s;
layout(location = 0) in vec4 p;
layout(location = 0) out vec4 color;
vec4 tap(vec2 uv) { return texture(s, uv) * 0.3 + texture(s, uv * 2.0) * 0.2 + texture(s, uv * 3.0) * 0.5 + texture(s, uv.yx); }
void main() {
  color = tap(p.zw) + tap(p.wx);
  vec2 uv = sin(p.xy) * exp(p.yx) / p.w;
  if (p.z > 0.5) color = tap(uv);
}
