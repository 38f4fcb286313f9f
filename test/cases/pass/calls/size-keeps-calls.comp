// For size a function with many calls stays, and takes its parameters by value: less the unused one and the
// constant one.
// flags: -Os
// fires: narrow-signatures
// at-least: 4 OpFunctionCall
// at-most: 2 OpFunctionParameter
// none: OpVariable
// no-growth:
// flags: -O
// fires: inline
// none: OpFunctionCall
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void stir(uint x, uint unused, uint y, inout uint sum) {
    uint a = x * 2654435761u + y;
    a ^= a >> 13; a *= 1274126177u; a ^= a >> 11; a *= 97u; a ^= a >> 7; a *= 31u; a ^= a << 3;
    sum += a;
    x++;
}

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint sum = t;
    stir(src[t + 0u], 0u, 5u, sum);
    stir(src[t + 4u], 1u, 5u, sum);
    stir(src[t + 8u], 2u, 5u, sum);
    stir(src[t + 12u], 3u, 5u, sum);
    dst[o] = sum;
}
