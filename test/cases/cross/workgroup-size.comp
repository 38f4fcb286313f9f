// SPIRV-Cross declares gl_WorkGroupSize, and not the specialization constant behind it.
// target: vulkan1.1
// trap:
// at-least: 1 OpCompositeExtract
#version 450
layout(local_size_x_id = 0) in;
layout(binding = 0) buffer Data { uint words[]; } data;
void main() {
    data.words[gl_LocalInvocationIndex] = gl_WorkGroupSize.x;
}
