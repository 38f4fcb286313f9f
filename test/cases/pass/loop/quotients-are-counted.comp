// The steps are one and many. The second divisor may be 0 where its loop does not run.
// fires: quotient
// in-loop-none: OpUDiv OpUMod OpSDiv
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(binding = 0) restrict readonly buffer Source { uint src[1024]; };
layout(binding = 1) restrict buffer Destination { uint dst[256]; };
layout(push_constant) uniform Sizes { uint n, m, a, b; };
void main() {
    uint t = gl_LocalInvocationIndex;
    uint w = (a & 63u) + 1u, sum = 0u;
    for (uint i = t; i < (n & 63u); i++) sum = sum * 3u + (i / w) * 67u + i % w;
    int v = int(b & 7u);
    for (int i = int(t); i < v * 90; i += 13) sum = sum * 5u + uint(i / v);
    dst[t] = sum;
}
