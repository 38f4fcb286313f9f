// Nothing is known of the other lanes, elements and blocks, nor of an element that is chosen at run time.
// flags: -O --assume size.x=7 --assume weights[1]=7 --assume A.count=7 --assume turn[1][0]=7
// trap:
// at-least: 6 OpLoad
#version 450
layout(binding = 0) buffer Data { ivec2 whole; int n[4]; float f; };
layout(binding = 1, row_major) uniform A { int count; ivec2 size; int weights[4]; mat2 turn; } a;
layout(binding = 2) uniform B { int count; } b;
void main() {
    whole = a.size;
    n[0] = a.weights[2];
    n[1] = a.weights[n[3] & 3];
    n[2] = b.count;
    f = a.turn[0][1];
}
