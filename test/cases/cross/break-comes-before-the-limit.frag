// The counter never reaches 12, but WebGL 1 needs that test, and takes none that leaves when it is true.
// trap:
// in-loop-at-least: 2 compare
#version 450
layout(binding = 0) uniform Table { vec4 table[16]; };
layout(location = 0) out vec4 colour;
void main() {
    vec4 sum = vec4(0.0);
    for (int i = 1; i != 12; i++) {
        if (i > 6) break;
        sum = sum * sum.w + sin(table[i]);
    }
    colour = sum;
}
