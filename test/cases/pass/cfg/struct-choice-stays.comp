// A choice between whole structs stays a branch.
// flags: -Os
// trap:
// none: OpSelect
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

struct Pair { uvec4 a, b; };
layout(set = 0, binding = 2) uniform Table { Pair first, second; };
shared Pair chosen[4];

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    Pair pair;
    if (src[t] > 3u) pair = first;
    else pair = second;
    chosen[t] = pair;
    barrier();
    dst[o] = chosen[3u - t].b[src[t] & 3u] + 1u;
}
