// Scopes, lines and records.
// build: -gV
#version 450
layout(binding = 0) buffer Data { int words[4]; };
struct Pair { int low, high; };

int spread(Pair pair) {
    if (pair.low > pair.high) return 0;
    return pair.high - pair.low;
}

void main() {
    for (int i = 0; i < 2; i++) {
        Pair pair = Pair(words[i], 7);
        words[i] = spread(pair);
    }
}
