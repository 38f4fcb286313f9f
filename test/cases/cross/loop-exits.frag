// Values that are carried round a loop, swapped, and taken out by a break all become variables.
// fires: for-loops
// at-most: 1 OpPhi
// also: -Os
#version 450
layout(binding = 0) uniform Settings { ivec4 n; vec4 tap[16]; };
layout(location = 0) out vec4 result;
void main() {
    int a = n.x, b = n.y, i;
    for (i = 0; i < 16; i++) {
        if (tap[i].x > 2.0) continue;
        int t = a; a = b + i; b = t;
        if (tap[i].y < -1.0) break;
        a += 3;
    }
    result = vec4(a / 65536, b / 65536, i, 0.0);
}
