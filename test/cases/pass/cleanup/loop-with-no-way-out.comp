// The user's word does not count for a loop that cannot end.
// flags: -O --assume-loops-end
// trap:
// at-least: 1 OpLoopMerge
// not-compared: it may never end
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { int flag; };
void main() {
    if (flag == 7) for (;;) {}
    flag = 1;
}
