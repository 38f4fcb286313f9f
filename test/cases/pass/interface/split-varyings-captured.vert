// Transform feedback finds each part where it was.
// flags: --interface-variable-scalar-replacement
// module-at-least: 1 OpDecorate+Offset+20
// module-at-least: 1 OpDecorate+Offset+32
// module-at-least: 3 OpDecorate+XfbBuffer+1
// not-run: the checker captures nothing
#version 450
layout(location = 0, xfb_buffer = 1, xfb_offset = 8) out vec3 points[3];
void main() { points = vec3[](vec3(1), vec3(2), vec3(3)); }
