// Arrays and matrices are split all the way, whether they are accessed whole or in parts.
// flags: --interface-variable-scalar-replacement
// module-at-least: 1 OpName+"turns[1][1]"
// module-at-least: 1 OpName+"model[3]"
// module-at-least: 1 OpDecorate+Location+8
// module-at-least: 2 OpDecorate+Component
// module-at-least: 1 OpName+"indexed"
// says: the input at location 4 stays whole
// not-run: the checker pairs outputs by variable, so flags/test_resources.py runs it
#version 450
layout(location = 0) in mat4 model;
layout(location = 4) in vec4 indexed[2];
layout(location = 0) out mat2 turns[2];
layout(location = 4, component = 2) flat out float weights[2];
layout(location = 6) out struct Pair { vec2 a; vec3 b; } pairs[2];
layout(location = 10) out float last;
void main() {
    gl_Position = model * indexed[gl_VertexIndex & 1];
    turns = mat2[](mat2(model), mat2(model[2].xy, model[3].zw));
    turns[1][0].y = model[1][2];
    weights[0] = turns[0][1].x;
    weights[1] = 2.0;
    pairs[0] = Pair(model[0].xy, model[1].xyz);
    pairs[1].a = pairs[0].b.zx;
    pairs[1].b = model[2].xyz;
    last = 1.0;
}
