// Variables share locations, and leave gaps in them.
// verdict: same
#version 450
layout(vertices = 2) out;
layout(location = 0, component = 3) out float last[];
layout(location = 0) out vec2 first[];
layout(location = 1, component = 1) patch out uint middle;
void main() {
    first[gl_InvocationID] = vec2(gl_InvocationID, 3);
    last[gl_InvocationID] = 4.0;
    middle = 5u;
    gl_TessLevelOuter = float[](1, 1, 1, 1);
}
