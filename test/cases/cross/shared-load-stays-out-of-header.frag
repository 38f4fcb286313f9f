// The loop and the code after it read the same push constant. One load serves both, and stands before the loop.
// fires: memory,hoist
// in-loop-at-most: 1 OpAccessChain
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(push_constant) uniform Material { float shine; };
layout(binding = 0) uniform Lights { vec4 lights[4]; };
layout(location = 0) out vec4 colour;
void main() {
    float sum = 0.0;
    [[dont_unroll]] for (int i = 0; i < 4; i++) {
        float light = lights[i].x;
        if (light > 0.0) sum += pow(light, shine) * sin(light) / sqrt(light);
    }
    colour = vec4(sum * shine);
}
