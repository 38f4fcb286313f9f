// Calls with control flow of their own stand in a loop's test and in its step.
// fires: inline
// none: OpFunctionCall
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

bool more(uint i, uint n) { if (i > 9u) return false; return i < n; }
uint next(uint i) { for (uint k = 0u; k < i; k++) if (src[k] == 1u) return i + 2u; return i + 1u; }

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    for (uint i = 0u; more(i, src[t]); i = next(i)) dst[o + i] = i + 1u;
    dst[o + 20u] = t + 1u;
}
