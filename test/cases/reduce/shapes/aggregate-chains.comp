// Members are taken from where they were made, and a struct that is rebuilt is the struct itself.
// fires: split-aggregates,forward-copies shapes
// none: OpCompositeInsert OpCompositeConstruct OpVariable
#version 460
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uvec4 src[64]; };
layout(set = 0, binding = 1) restrict buffer Dst { uvec4 dst[256]; };
struct Pair { uvec4 first, second; };
layout(set = 0, binding = 2) restrict buffer Pairs { Pair pairs[8]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 6;
    Pair p = pairs[t];
    Pair q;
    q.second = p.second;
    q.first = p.first;
    pairs[t + 4u] = q;
    Pair r = Pair(src[t], src[t + 4u]);
    r.first = r.second;
    dst[o] = r.first + r.second;
}
