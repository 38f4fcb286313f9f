// One loop stops short, one shifts the index, and the source of the third changes before the read.
// flags: -O --disable=filled-tables
// trap:
// also: -O
// at-least: 3 OpVariable
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint k, result, from[48]; };
void main() {
    uint partial[48], shifted[47], stale[48];
    partial[47] = 9u;
    for (int i = 0; i < 47; i++) partial[i] = from[i];
    for (int i = 0; i < 47; i++) shifted[i] = from[46 - i];
    for (int i = 0; i < 48; i++) stale[i] = from[i];
    uint at = k % 47u;
    uint sum = partial[at + 1u] + shifted[at];
    from[at] = 5u;
    result = sum + stale[at];
}
