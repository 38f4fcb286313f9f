// A linear recurrence with a step of one needs nothing that GLSL ES 1.00 lacks.
// fires: closed-form,exit-value
// none: OpLoopMerge OpBitcast
// module-none: OpTypeInt+0
#version 450
layout(location = 0) out vec4 result;
void main() {
    int weight = 0, steps = int(gl_FragCoord.x) - 3;
    for (int i = 0; i < steps; i++) weight += 5;
    result = vec4(weight);
}
