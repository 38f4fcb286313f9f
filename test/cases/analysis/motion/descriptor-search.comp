// All invocations that make one fetch agree on the index, so it has no NonUniform, and the loop has to stay.
// trap:
// also: -Os
#version 450
layout(local_size_x = 8) in;
layout(binding = 0) uniform sampler2D tex[16];
layout(binding = 1) buffer O { vec4 o[]; };
void main() {
  uint wanted = gl_LocalInvocationIndex & 3u;
  vec4 c = vec4(0);
  for (uint i = 0u; i < 16u; i++)
    if (i == wanted) { c = texelFetch(tex[i], ivec2(0), 0); break; }
  o[gl_LocalInvocationIndex] = c;
}
