// A Private variable of the entry point is promoted, with its initializer.
// fires: localize
// module-none: Private
// none: OpVariable
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

uint total = 3u;
uint parts[2];
void add(uint x) { total += x; parts[1] = total; }

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    add(src[t]);
    if (t > 1u) add(t);
    for (uint i = 0u; i < (src[t] & 7u); i++) add(src[i]);
    dst[o] = total + parts[1];
}
