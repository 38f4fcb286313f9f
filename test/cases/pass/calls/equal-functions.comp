// Two equal functions become one; a third that differs in a constant stays.
// flags: -Os
// fires: merge-functions
// at-most: 3 OpFunction
// at-least: 3 OpFunction
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

uint first(uint x, uint y) {
    uint a = x * 2654435761u + y;
    a ^= a >> 13; a *= 1274126177u; a ^= a >> 11; a *= 97u; a ^= a >> 7; a *= 31u; a ^= a << 3;
    return a + 1u;
}
uint second(uint x, uint y) {
    uint a = x * 2654435761u + y;
    a ^= a >> 13; a *= 1274126177u; a ^= a >> 11; a *= 97u; a ^= a >> 7; a *= 31u; a ^= a << 3;
    return a + 1u;
}
uint third(uint x, uint y) {
    uint a = x * 2654435761u + y;
    a ^= a >> 13; a *= 1274126177u; a ^= a >> 11; a *= 97u; a ^= a >> 7; a *= 31u; a ^= a << 3;
    return a + 2u;
}

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint a = first(first(src[t], t), 3u), b = second(second(a, 4u), t);
    dst[o] = third(third(third(a, b), a), b);
}
