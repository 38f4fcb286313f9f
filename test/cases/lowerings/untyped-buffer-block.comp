// A BufferBlock keeps its typed pointers, and debug info cannot name an untyped variable.
// target: vulkan1.0
// build: -gV
// flags: --convert-to-untyped
// module-at-least: 1 OpUntypedVariableKHR+PushConstant
// module-at-least: 1 OpVariable+Uniform
// not-run: the checker does not reflect untyped variables
#version 450
layout(push_constant) uniform Push { uint step; };
layout(binding = 0) buffer Data { uint words[4]; };
void main() { words[1] += step; }
