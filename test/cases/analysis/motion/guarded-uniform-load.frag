// The first buffer may be unbound, and the range of the second may end after the count.
// trap:
// at-least: 2 OpBranchConditional
// none: OpSelect
#version 450
layout(push_constant) uniform P { uint hasFade; };
layout(binding = 0) uniform Fade { float fade; };
layout(binding = 1) uniform List { uint count; vec4 extra[1024]; };
layout(location = 0) in vec4 base;
layout(location = 0) out vec4 color;
void main() {
  float a = base.a, r = base.r;
  if (hasFade != 0u) a *= fade;
  if (count > 1000u) r += extra[1000].x;
  color = vec4(r, base.gb, a);
}
