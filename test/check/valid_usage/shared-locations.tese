// Variables share locations, and leave gaps in them.
// verdict: same
#version 450
layout(isolines, point_mode) in;
layout(location = 0, component = 3) in float last[];
layout(location = 0) in vec2 first[];
layout(location = 2, component = 1) patch in ivec2 middle;
void main() { gl_Position = vec4(first[1] + vec2(middle), last[0], 1); }
