// Only one result can be returned, so the other still goes through its pointer.
// flags: -Os
// trap:
// at-least: 3 OpFunctionCall
// at-least: 1 OpVariable
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void both(uint x, uint y, out uint low, out uint high) {
    uint a = x * 2654435761u + y;
    a ^= a >> 13; a *= 1274126177u; a ^= a >> 11; a *= 97u; a ^= a >> 7; a *= 31u; a ^= a << 3;
    low = a & 255u;
    high = a >> 8;
}

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint low, high;
    both(src[t], t, low, high);
    both(low, high, low, high);
    both(high, low, high, low);
    dst[o] = low;
    dst[o + 1u] = high;
}
