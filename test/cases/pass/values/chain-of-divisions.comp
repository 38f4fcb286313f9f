// The products cannot wrap, so each division goes on from the quotient before, and no product is needed.
// fires: divisions
// at-most: 3 OpUDiv
// none: OpIMul
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(binding = 0) restrict readonly buffer Source { uint src[1024]; };
layout(binding = 1) restrict buffer Destination { uint dst[256]; };
layout(push_constant) uniform Sizes { uint n, m, a, b; };
void main() {
    uint t = gl_LocalInvocationIndex;
    uint x = src[t], p = (a & 255u) + 1u, q = (b & 255u) + 1u, r = (n & 255u) + 1u;
    dst[t] = x % p ^ (x / p) % q << 8;
    dst[t + 4u] = (x / (p * q)) % r;
    dst[t + 8u] = x / (p * q * r);
}
