// The case that every way out of the switch leads through cannot leave it, since it falls into another.
// trap:
// at-most: 1 OpSwitch
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint words[16]; } data;
void main() {
    switch (data.words[1] & 3u) {
    default:
        if (data.words[3] > data.words[4]) { data.words[5]++; break; }
        data.words[6]++;
        if (data.words[8] > data.words[9]) { data.words[10]++; break; }
    case 1u: data.words[2]++; return;
    }
    data.words[7]++;
}
