// Operations on broadcasts are done once, and a vector times a broadcast takes the scalar.
// fires: shapes
// scalar: OpFMul OpIMul FMax OpConvertUToF
// at-least: 1 OpVectorTimesScalar
#version 460
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };
layout(set = 0, binding = 2) restrict buffer Wide { vec4 wide[8]; };

void main() {
    uint t = gl_LocalInvocationIndex;
    float a = float(src[t] & 255u), b = float(src[t + 4u] & 255u);
    vec4 v = max(vec4(a), vec4(b)) + vec4(0.0, 1.0, 2.0, 3.0);
    wide[t] = vec4(b) * v;
    wide[t + 4u] = vec4(uvec4(src[t] & 15u) * uvec4(src[t + 8u] & 15u));
}
