// The count of a loop that steps by three needs an unsigned division.
// trap:
// none: OpUDiv
#version 450
layout(binding = 0) uniform Settings { ivec4 n; vec4 tap[16]; };
layout(location = 0) out vec4 result;
void main() {
    int weight = 0;
    for (int i = 0; i < n.x / 16777216; i += 3) weight += 5;
    result = vec4(weight);
}
