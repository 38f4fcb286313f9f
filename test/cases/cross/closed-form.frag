// The closed form of a sum of counters needs >> and |, which GLSL ES 1.00 lacks.
// trap:
// none: OpShiftRightLogical OpBitwiseOr
// also: -Os
#version 450
layout(binding = 0) uniform Settings { int steps; vec4 tint; };
layout(location = 0) out vec4 result;
void main() {
    int weight = 0;
    for (int i = 0; i < steps; i++) weight += i;
    result = tint * float(weight);
}
