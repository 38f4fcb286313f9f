// A Private variable that a remaining call uses too stays where it is.
// flags: -Os
// trap:
// module-at-least: 1 OpVariable+Private
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

uint total = 3u;
void add(uint x, uint y) {
    uint a = x * 2654435761u + y;
    a ^= a >> 13; a *= 1274126177u; a ^= a >> 11; a *= 97u; a ^= a >> 7; a *= 31u; a ^= a << 3;
    total += a;
}

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    add(src[t], t);
    total++;
    add(t, total);
    add(total, 1u);
    dst[o] = total;
}
