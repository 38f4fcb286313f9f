// GLSL ES 1.00 has no shift for a division, and no min, max or abs of integers.
// trap:
// none: OpShiftRightLogical OpBitwiseAnd SMin SMax SAbs
#version 450
layout(binding = 0) uniform Settings { ivec4 n; vec4 tap[16]; };
layout(location = 0) out vec4 result;
void main() {
    result = vec4(n.x < n.y ? n.x : n.y, n.z < 0 ? -n.z : n.z, 0.0, 0.0);
    if (n.w > 0) result.z = float(n.w / 4);
}
