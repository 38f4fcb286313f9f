// Loads, stores, atomics and calls each get a switch. A constant index and an array of one need none.
// flags: --replace-desc-array-access-using-var-index
// at-least: 5 OpSwitch
// at-most: 5 OpSwitch
// at-least: 3 OpAtomicIAdd
// flags: -O --replace-desc-array-access-using-var-index
// fires: --replace-desc-array-access-using-var-index
// in-loop-at-least: 1 OpSwitch
#version 450
layout(binding = 0) buffer Out { uint count; uint words[16]; };
layout(binding = 1) buffer Many { uint total; uint data[]; } many[3];
layout(binding = 2) buffer One { uint value; } one[1];
layout(binding = 3) uniform sampler2D textures[2];
uint fetch(sampler2D t) { return uint(255.0 * texelFetch(t, ivec2(1), 0).x); }
void main() {
    uint chosen = count % 3u, sum = many[2].total + one[count & 0u].value;
    for (uint i = 0u; i < (count & 7u); i++) sum += many[i % 3u].data[i];
    many[chosen].data[9] = sum;
    words[0] = atomicAdd(many[chosen].total, 5u);
    words[1] = uint(many[chosen].data.length() > 4);
    words[2] = fetch(textures[count & 1u]);
}
