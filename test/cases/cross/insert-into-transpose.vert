// The matrix is transposed lane by lane, and then changed. For GLSL ES 1.00, OpTranspose cannot be the base of an insert.
// fires: translator-shapes
// at-least: 1 OpCopyObject
#version 450
layout(binding = 0) uniform Camera { vec4 a, b, c, d; };
layout(location = 0) in vec4 position;
void main() {
    mat4 m = mat4(a.x, b.x, c.x, d.x, a.y, b.y, c.y, d.y, a.z, b.z, c.z, d.z, a.w, b.w, c.w, d.w);
    m[0][3] = 0.0;
    m[1][3] = 0.0;
    gl_Position = position * m;
}
