// The first chain ends in a vector. The second product is needed whole, so its user keeps it.
// flags: -O --fast-math
// fires: matrix-chains --fast-math
// at-most: 1 OpMatrixTimesMatrix
// at-least: 1 OpMatrixTimesMatrix
#version 450
layout(location = 0) in vec4 position;
layout(location = 0) out vec4 lit;
layout(location = 1) out mat4 shadow;
layout(binding = 0) uniform Camera { mat4 projection, view, model, light; };
void main() {
    gl_Position = projection * view * model * position;
    shadow = light * model;
    lit = shadow * position + position * (light * view);
}
