// One unsigned compare would test the range, but GLSL ES 1.00 has none.
// trap:
// none: OpULessThan OpULessThanEqual OpUGreaterThan OpUGreaterThanEqual
// also: -Os
#version 450
layout(binding = 0) uniform Settings { int mode; vec4 tint; };
layout(location = 0) out vec4 result;
void main() {
    result = vec4(0.0);
    if (mode >= 3 && mode <= 9) result = tint;
}
