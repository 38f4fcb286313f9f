#version 460
// The tests name lines of this file by their numbers.
layout(binding = 0, std430) buffer Data { uint v[]; };
uint tally;
uint inner(uint x) {
    uint reversed = bitfieldReverse(x);
    return reversed + 3u;
}
uint outer(uint x) {
    uint first = inner(x);
    return inner(first * 5u);
}
void main() {
    uint stale = v[0];
    tally = 0u;
    tally += outer(stale);
    tally += outer(v[1]);
    v[2] = tally;
    stale = tally * tally;
}
