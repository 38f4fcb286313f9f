// WebGL 1 has no loop up to a uniform, so this one keeps its phis.
// trap:
// none: OpVariable
#version 450
layout(binding = 0) uniform Settings { ivec4 n; vec4 tap[16]; };
layout(location = 0) out vec4 result;
void main() {
    vec4 sum = vec4(0.0);
    for (int i = 0; i < clamp(n.x, 0, 16); i++) sum += tap[i];
    result = sum;
}
