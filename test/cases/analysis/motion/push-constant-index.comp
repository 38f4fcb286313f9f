// An index into push constants has to be uniform, which this one is only within each arm.
// trap:
// at-least: 2 OpLoad
// precedes: OpBranchConditional OpAccessChain
#version 450
layout(local_size_x = 8) in;
layout(push_constant) uniform P { uint v[2]; };
layout(binding = 0) buffer O { uint a[8]; uint b[8]; };
void main() { uint n = gl_LocalInvocationIndex, i = n & 1u; if (i == 0u) a[n] = v[i]; else b[n] = v[i]; }
