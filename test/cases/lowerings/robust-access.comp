// The buffer is zero, so `far` and `below` are far outside every array. They reach the last and the first element.
// flags/test_lowerings.py runs the output.
// flags: --graphics-robust-access
// at-least: 1 OpArrayLength
// not-run: the input is out of bounds
#version 450
layout(binding = 0) buffer Data { int zero, results[4], rest[]; };
void main() {
    int far = zero + 1000000, below = zero - 1000000, table[3] = {10, 20, 30};
    ivec4 lanes = ivec4(1, 2, 3, 4) + zero;
    results[0] = table[far];
    results[1] = table[below];
    results[2] = (lanes + zero)[far];
    results[far] = lanes[below];
    rest[far] = 1;
}
