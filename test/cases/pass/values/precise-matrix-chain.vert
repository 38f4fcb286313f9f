// flags: -O --fast-math
// trap:
// at-least: 1 OpMatrixTimesMatrix
// at-least: 2 OpMatrixTimesVector
#version 450
layout(location = 0) in vec4 position;
layout(location = 0) out vec4 moved;
layout(binding = 0) uniform Camera { mat4 projection, view; };
invariant gl_Position;
void main() {
    gl_Position = projection * view * position;
    moved = position + view * position;
}
