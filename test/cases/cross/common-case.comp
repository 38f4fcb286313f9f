// Every way out of the switch leads through its last case, where SPIRV-Cross would declare the result.
// fires: translator-shapes
// at-least: 2 OpSwitch
// also: -Os
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint words[16]; } data;
void main() {
    uint result = data.words[0];
    switch (data.words[1] & 3u) {
    default: data.words[2]++;
    case 1u:
        if (data.words[3] > data.words[4]) { result = data.words[5]++; break; }
        data.words[6]++;
    }
    data.words[7] = result;
}
