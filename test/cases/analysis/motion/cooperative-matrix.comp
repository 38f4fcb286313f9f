// Arithmetic on a cooperative matrix runs in all invocations of its scope, so it does not sink.
// target: vulkan1.3
// not-run: lavapipe has no cooperative matrices
// trap:
// precedes: OpMatrixTimesScalar OpBranchConditional
#version 450
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_shader_subgroup_basic : require
layout(local_size_x = 32) in;
layout(binding = 0) buffer B { float d[]; };
layout(binding = 1) buffer O { float scale; float o; };
#define M coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator>
void main() {
  M a;
  coopMatLoad(a, d, 0, 16, gl_CooperativeMatrixLayoutRowMajor);
  M h = a * atan(pow(scale, 2.2));
  if (gl_SubgroupInvocationID == 0u) { M k = h; o = k[0]; }
}
