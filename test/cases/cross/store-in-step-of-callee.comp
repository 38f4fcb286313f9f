// The callee's body ends up in its continue block, and its test takes a statement. The test is parted from its branch.
// flags: -Os
// fires: translator-shapes
// at-least: 1 OpFunctionCall
// in-loop-at-least: 3 OpLabel
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint words[16]; } data;
void stir() {
    uint i = 0u;
    while (++i != 100u) {
        data.words[3] = data.words[3] * 3u + data.words[4];
        data.words[4] ^= data.words[3];
    }
}
void main() { stir(); stir(); stir(); stir(); }
