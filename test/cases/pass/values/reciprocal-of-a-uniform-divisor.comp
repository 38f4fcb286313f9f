// One division serves for three. It takes OpUMulExtended, which HLSL lacks. A divisor that differs by invocation stays.
// flags: -O --for-driver
// fires: reciprocals --for-driver
// at-most: 2 OpUDiv
// none: OpUMod
// flags: -O
// trap:
// none: OpUMulExtended
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(binding = 0) restrict readonly buffer Source { uint src[1024]; };
layout(binding = 1) restrict buffer Destination { uint dst[256]; };
layout(push_constant) uniform Sizes { uint n, m, a, b; };
void main() {
    uint t = gl_LocalInvocationIndex;
    uint d = max(a, 1u);
    dst[t] = src[t] / d;
    dst[t + 4u] = src[t] % d + src[t + 4u] / d;
    dst[t + 8u] = src[t + 8u] / (src[t + 12u] | 1u);
}
