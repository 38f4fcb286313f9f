// Only an array that is indexed by constants loses its end, and only an unused variable leaves the interface.
// flags: --eliminate-dead-input-components
// module-at-least: 1 OpConstant+3 OpTypeArray+%uint_3 OpVariable+%_ptr_Input__arr_float_uint_4
// module-none: OpVariable+%_ptr_Input__arr_float_uint_6
// flags: --remove-unused-interface-variables
// module-none: OpEntryPoint+%unused
// module-at-least: 1 OpEntryPoint+%weights OpName+"unused"
// flags: --preserve-interface --remove-unused-interface-variables
// module-at-least: 1 OpEntryPoint+%unused
// not-run: these flags change the vertex attributes
#version 460
layout(location = 0) in float weights[6];
layout(location = 6) in float indexed[4];
layout(location = 10) in vec4 unused;
void main() { gl_Position = vec4(weights[0], weights[2], indexed[0], indexed[gl_VertexIndex & 1]); }
