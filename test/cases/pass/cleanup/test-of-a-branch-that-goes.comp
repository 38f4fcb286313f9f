// Both arms leave the loop, which shows only once the CFG is tidy. The test and its buffer go too.
// fires: dead-code
// at-most: 1 OpLoad
// none: OpFOrdGreaterThan
// module-at-most: 1 OpVariable
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { float from, to; };
layout(binding = 1) buffer Probe { float level[8]; };
void main() {
    for (int i = 0; i < 8; i++) {
        if (level[i] > 0.5) break;
        else break;
    }
    to = from;
}
