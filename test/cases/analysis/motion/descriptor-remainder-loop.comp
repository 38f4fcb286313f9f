// The index is uniform in each iteration, and the trip count is not. A remainder or a peeled last iteration would start
// at an index that differs between invocations.
// target: vulkan1.3
// build: -DHINT
// flags: -O --remarks
// fires: partial-unroll
// says: with a test in each copy
// also: --ssa-rewrite --loop-unroll-partial=2
// also: --ssa-rewrite --loop-peeling
#version 450
#extension GL_EXT_control_flow_attributes2 : require
layout(local_size_x = 8) in;
layout(binding = 0) uniform sampler2D layer[8];
layout(binding = 1) buffer O { vec4 o[]; };
void main() {
  uint n = gl_LocalInvocationIndex;
  vec4 sum = vec4(0);
#ifdef HINT
  [[partial_count(2)]]
#endif
  for (uint i = 0u; i < n; i++) {
    sum += texelFetch(layer[i], ivec2(0), 0);
    if (i < n - 1u) sum *= 0.5;
  }
  o[n] = sum;
}
