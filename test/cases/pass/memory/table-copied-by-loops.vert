// Loops copy every element, one upwards and a nest partly downwards. The reads go to the buffer, and the loops go.
// fires: forward-copies
// none: OpVariable OpLoopMerge
#version 450
layout(binding = 0) uniform Scene { mat4 bones[64]; vec4 grid[6][40]; };
layout(location = 0) in vec4 p;
layout(location = 1) in ivec2 j;
struct Rig { mat4 m[64]; };
vec4 skin(Rig rig, int k) { return rig.m[k & 63] * p; }
void main() {
    Rig rig;
    for (int i = 0; i < 64; i++) rig.m[i] = bones[i];
    vec4 cells[6][40];
    for (int y = 5; y >= 0; y--)
        for (int x = 0; x < 40; x++) cells[y][x] = grid[y][x];
    gl_Position = skin(rig, j.x) + skin(rig, j.y) + cells[j.x & 3][j.y & 31];
}
