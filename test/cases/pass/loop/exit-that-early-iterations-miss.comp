// The first iterations do not reach the only exit, so they say nothing of its condition.
// fires: unroll
// none: OpLoopMerge
// result: 63
#version 450
layout(binding = 0) buffer B { uint x; };
void main() {
    for (uint bit = 1;; bit *= 2) {
        atomicAdd(x, bit);
        if (bit > 4) {
            atomicAnd(x, 255);
            if (bit * bit > 1000) break;
        }
    }
}
