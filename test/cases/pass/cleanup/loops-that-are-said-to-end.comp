// A step of 0 would never end, so only the user's word lets the idle nest go. The loop that stores stays.
// flags: -O --assume-loops-end
// fires: --assume-loops-end
// at-most: 1 OpLoopMerge
// at-least: 1 OpLoopMerge
// flags: -O
// trap:
// at-least: 2 OpLoopMerge
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { int count, stride; float v[64]; };
void main() {
    int n = count & 15, step = stride & 3;
    float sum = 0.0;
    for (int i = 0; i < n; i += step + int(step == 0))
        for (int j = i; j > 0; j -= step + int(step == 0)) sum += v[j];
    for (int i = 0; i < n; i++) v[i] = 1.0;
}
