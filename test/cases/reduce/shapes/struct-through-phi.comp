// A struct that is made for a phi travels as its members.
// fires: shapes
// none: OpCompositeConstruct OpCompositeExtract
#version 460
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };
struct Found { uint tag, value; };
Found find(uint t) { return Found(1u, src[t + 4u]); }

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    Found found = src[t] > 100u ? find(t) : Found(0u, src[t + 8u]);
    dst[o] = found.tag + found.value;
}
