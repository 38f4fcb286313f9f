// Each product gets an addition of its own, apart from the precise one.
// flags: -O --fast-math
// fires: accumulation --fast-math
// none: OpMatrixTimesVector
// at-most: 1 OpDot
// at-least: 1 OpDot
#version 450
layout(location = 0) in vec4 a;
layout(location = 1) in vec4 b;
layout(location = 0) out vec4 colour;
layout(location = 1) out vec2 levels;
layout(binding = 0) uniform Weights { mat4 first, second; vec4 bias; };
void main() {
    colour = bias + first * a + second * b;
    precise float exact = bias.y + dot(a, a);
    levels = vec2(bias.x + dot(a, b), exact);
}
