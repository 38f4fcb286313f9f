// Each side is within its limit, and their product is not.
// verdict: unsupported: .* lacks workgroups of that size
#version 450
layout(local_size_x = 64, local_size_y = 64) in;
layout(binding = 0) buffer Out { uint o[]; };
void main() { o[gl_LocalInvocationIndex] = 99u; }
