// From SPIR-V 1.4 an entry point lists its resources, so the elements take the place of the array there.
// flags: --descriptor-array-scalar-replacement
// module-at-least: 1 OpName+"lights[3]"
// module-at-least: 1 OpDecorate+Binding+7
// module-none: OpName+"lights"
// not-compared: this flag changes the bindings
#version 460
layout(binding = 4) uniform Light { vec4 colour; } lights[4];
layout(location = 0) out vec4 result;
void main() { result = lights[3].colour; }
