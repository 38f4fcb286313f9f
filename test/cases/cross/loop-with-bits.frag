// A shader with bit operations cannot become GLSL ES 1.00, so its loops keep their phis.
// trap:
// none: OpVariable
#version 450
layout(binding = 0) uniform Settings { ivec4 n; vec4 tap[16]; };
layout(location = 0) out vec4 result;
void main() {
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 16; i++) sum += tap[(i ^ n.x) & 15];
    result = sum;
}
