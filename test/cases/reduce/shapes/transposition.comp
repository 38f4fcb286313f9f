// A matrix that is transposed lane by lane is found, and folded into a product unless that is precise.
// flags: -O
// fires: shapes
// none: OpTranspose OpCompositeExtract
// flags: -O --strict-float
// fires: shapes --strict-float
// at-least: 1 OpTranspose
#version 460
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uvec4 data[64]; };
layout(set = 0, binding = 1) restrict buffer Dst { vec2 result[4]; };

void main() {
    uint t = gl_LocalInvocationIndex;
    vec4 a = vec4(data[t] & 15u), b = vec4(data[t + 4u] & 15u);
    mat4x2 m = mat4x2(a.x, b.x, a.y, b.y, a.z, b.z, a.w, b.w);
    result[t] = m * vec4(data[t + 8u] & 15u);
}
