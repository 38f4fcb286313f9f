// An array of arrays becomes one array, unless a row of it is passed on.
// flags: --legalize-multidim-array
// module-at-least: 1 OpConstant+6
// at-least: 1 OpIMul
// says: binding 1 stay an array of arrays
// validate: --target-env spv1.5
// not-run: Vulkan has no arrays of arrays of descriptors
#version 450
layout(binding = 0) uniform sampler2D grid[2][3];
layout(binding = 1) uniform sampler2D rows[2][2];
layout(push_constant) uniform Choice { int i, j; };
layout(location = 0) out vec4 colour;
vec4 first_of(sampler2D row[2]) { return texture(row[0], vec2(0)); }
void main() { colour = texture(grid[i][j], vec2(0)) + first_of(rows[1]); }
