// A frozen bound lets a loop unroll and its array dissolve, wherever the flag stands. An open one does not.
// flags: -O --specialize TAPS=3
// fires: --specialize unroll
// compare: --specialize-a 0=3
// none: OpLoopMerge OpVariable
// flags: --specialize TAPS=3 -O
// fires: --specialize unroll
// compare: --specialize-a 0=3
// none: OpLoopMerge OpVariable
// flags: -O --specialize OTHER=1
// trap:
// compare: --specialize-a 1=1
// at-least: 1 OpLoopMerge
#version 450
layout(constant_id = 0) const int TAPS = 5;
layout(constant_id = 1) const uint OTHER = 0;
layout(binding = 0) buffer Data { uint words[]; };

void main() {
    uint window[TAPS];
    for (int i = 0; i < TAPS; i++) window[i] = words[i + 1];
    uint sum = OTHER;
    for (int i = TAPS - 1; i >= 0; i--) sum = sum * 3u + window[i];
    words[0] = sum;
}
