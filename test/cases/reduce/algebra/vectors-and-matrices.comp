// Products with units, zeros and identities, and transposes that change sides.
// fires: shapes algebra
// none: OpDot OpTranspose OpVectorTimesScalar OpMatrixTimesMatrix OpMatrixTimesVector
#version 450
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    vec2 v = vec2(src[t] & 255u, src[t + 4u] & 255u);
    mat2 m = mat2(v, v.yx + 1.0), identity = mat2(1.0);
    float one = 1.0;
    vec2 r = transpose(m * identity) * (v * one) + identity * v + m * vec2(0.0, one);
    dst[o] = uint(dot(r, vec2(one, 0.0))); dst[o + 1u] = uint(r.y);
}
