// A list of single passes that adds no wrapper leaves those of its input. The flag does not.
// flags: --ssa-rewrite
// trap:
// at-least: 1 OpSwitch
// at-least: 1 OpLoopMerge
// flags: --avoid=wrappers
// none: OpSwitch OpLoopMerge
#version 450
layout(local_size_x = 8) in;
layout(binding = 0) buffer In { uint a[256]; };
layout(binding = 1) buffer Out { uint o[1024]; };
void main() {
    uint i = gl_LocalInvocationIndex, x = a[i];
    do {
        if ((x & 1u) != 0u) { if ((x & 2u) != 0u) break; x += 5u; }
        switch (0) {
        default:
            if ((x & 4u) != 0u) { if ((x & 8u) != 0u) break; x ^= 3u; }
            x *= 3u;
        }
    } while (false);
    o[i] = x;
}
