// With the loop gone, merging blocks makes `c` constant. The arm that it takes is empty, and the other has to go.
// fires: reduce
// none: OpAtomicIAdd OpBranchConditional
// result: 7
#version 450
layout(binding = 0) buffer B { uint x; };
void main() {
    bool first = true;
    do {
        bool c = true;
        if (!first) c = atomicAdd(x, 1) > 0;
        uint v;
        if (c) v = 7; else v = atomicAdd(x, 2);
        x = v;
        first = false;
    } while (false);
}
