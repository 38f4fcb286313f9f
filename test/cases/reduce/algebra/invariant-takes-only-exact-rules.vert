// Another shader may compute the same position and have more uses for its parts, so no inexact rewrite is safe.
// flags: -O
// trap:
// none: Distance
// at-least: 1 OpDot
// flags: -O --fast-math
// trap:
// none: Distance
// at-least: 1 OpDot
// at-least: 2 OpFMul
// at-least: 2 OpFDiv
#version 450
invariant gl_Position;
layout(location = 0) in vec4 p;
layout(location = 1) in vec4 n;
layout(location = 0) out float o;
void main() {
    gl_Position = vec4(length(p - n), sqrt(dot(n, n)), p.x * n.y + p.x * n.z, p.w / n.w);
    o = p.z / n.w;
}
