// In Vulkan's model a barrier orders the outputs of a patch only if it says so.
// flags: --upgrade-memory-model
// module-at-least: 1 OpConstant+4104
// not-run: it writes nothing that the checker compares
#version 450
layout(vertices = 3) out;
layout(location = 0) out float weight[];
void main() {
    weight[gl_InvocationID] = gl_in[gl_InvocationID].gl_Position.w;
    barrier();
    gl_TessLevelInner[0] = weight[0] + weight[1] + weight[2];
}
