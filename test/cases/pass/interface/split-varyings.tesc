// Each part keeps the array by vertex, which a patch output has not. A wide vector takes two locations.
// flags: --interface-variable-scalar-replacement
// module-at-least: 1 OpName+"corners[1]"
// module-at-least: 1 OpName+"shared_out[1]"
// module-at-least: 1 OpName+"plain"
// module-at-least: 1 OpDecorate+Location+12
// module-none: OpDecorate+Location+11
// not-run: the checker takes no 64-bit input or output
#version 450
layout(vertices = 3) out;
layout(location = 0) in vec2 corners[][2];
layout(location = 2) in vec4 plain[];
layout(location = 0) out vec2 passed[][2];
layout(location = 10) patch out dvec4 shared_out[2];
void main() {
    vec2 all[gl_MaxPatchVertices][2] = corners;
    passed[gl_InvocationID] = corners[gl_InvocationID];
    passed[gl_InvocationID][1].x = all[1][0].y + corners[2][1].x;
    shared_out[1] = dvec4(plain[0]);
}
