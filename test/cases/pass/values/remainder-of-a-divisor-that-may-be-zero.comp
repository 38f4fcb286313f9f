// For a divisor of 0 the first difference is x, and a remainder is not. The second divisor is never 0.
// fires: divisions
// at-least: 1 OpUMod
// at-least: 1 OpISub
// not-run: the generated divisor is sometimes 0
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(binding = 0) restrict readonly buffer Source { uint src[1024]; };
layout(binding = 1) restrict buffer Destination { uint dst[256]; };
layout(push_constant) uniform Sizes { uint n, m, a, b; };
void main() {
    uint t = gl_LocalInvocationIndex;
    uint x = src[t], odd = b | 1u;
    dst[t] = x - x / a * a;
    dst[t + 4u] = x - x / odd * odd;
}
