// Calls, loops, switches and early exits.
#version 450
layout(local_size_x = 4) in;
layout(binding = 0) buffer Data { uint words[]; };
layout(constant_id = 0) const uint COUNT = 3;
uint total = 1;

uint search(uint key, out bool found) {
    found = false;
    for (uint i = 0; i < COUNT * 2; i++) {
        if (words[i] == 0) continue;
        if (words[i] == key) { found = true; return i; }
    }
    return key / 3;
}

void main() {
    bool found;
    uint x = search(words[9], found);
    do {
        switch (x & 3) {
        case 0: total += x;
        case 1: x >>= 1; break;
        case 2: if (found) continue; return;
        default: x = x > 7 ? x - 7 : x * 5;
        }
        if (x < 2 && found) break;
    } while (++total < 5);
    words[0] = x + total;
}
