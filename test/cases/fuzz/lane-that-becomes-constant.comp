// The lane is a variable that is promoted along with its vector, and turns out to be a constant outside it.
// flags: --ssa-rewrite
// none: OpVariable
// at-least: 2 OpVectorExtractDynamic
// at-least: 2 OpVectorInsertDynamic
// also: -O
// also: -Os
#version 450
layout(binding = 0) buffer Data { uvec3 given; uint results[]; };

void main() {
    int beyond = 7, negative = -1, within = 2;
    uvec3 v = given;
    v[within] += 5u;
    if (gl_NumWorkGroups.x == 0u) {
        results[1] = v[beyond] + v[negative];
        v[beyond] = 1u;
        v[negative] = 2u;
    }
    results[0] = v.x + v[within];
}
