// Only an array that is indexed by constants loses its end, and only an unused variable leaves the interface.
// flags: --eliminate-dead-input-components --eliminate-dead-code-aggressive
// fires: --eliminate-dead-input-components
// module-none: OpConstant+6
// module-at-least: 1 OpConstant+3
// module-at-least: 1 OpConstant+4
// flags: --remove-unused-interface-variables --eliminate-dead-variables
// fires: --remove-unused-interface-variables
// module-none: OpName+"unused"
// module-at-least: 1 OpName+"weights"
// flags: --preserve-interface --remove-unused-interface-variables --eliminate-dead-variables
// fires: --preserve-interface
// module-at-least: 1 OpName+"unused"
// not-run: these flags change the vertex attributes
#version 460
layout(location = 0) in float weights[6];
layout(location = 6) in float indexed[4];
layout(location = 10) in vec4 unused;
void main() { gl_Position = vec4(weights[0], weights[2], indexed[0], indexed[gl_VertexIndex & 1]); }
