// A variable that one path leaves unset is undefined there, and so is a component that nothing reads.
// flags: -O --avoid=undef
// fires: avoid-undef
// module-none: OpUndef
// flags: --ssa-rewrite --avoid=undef
// fires: avoid-undef
// module-none: OpUndef
#version 450
layout(local_size_x = 8) in;
layout(binding = 0) buffer In { uint a[256]; };
layout(binding = 1) buffer Out { uint o[1024]; };
void main() {
    uint i = gl_LocalInvocationIndex;
    uvec3 v;
    if (a[i] > 9u) { v = uvec3(a[i + 8u], a[i + 16u], 1u) * a[0]; o[8u + i] = v.z; }
    o[16u + i] = 2u;
    if (a[i] - 10u < 900u) o[i] = v[a[1] & 1u];
}
