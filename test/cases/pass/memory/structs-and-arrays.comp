// Nested aggregates are split and promoted, through whole copies and across branches.
// fires: split-aggregates
// none: OpVariable OpCompositeInsert
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

struct Inner { uvec2 pair; uint cells[3]; };
struct Outer { Inner inner; uint tag; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    Outer a = Outer(Inner(uvec2(t, 2u), uint[](1u, 2u, 3u)), 9u), b = a;
    if (src[t] > 5u) b.inner.cells[1] = src[t + 4u];
    else b.inner = Inner(uvec2(7u), uint[](t, t, t));
    a = b;
    dst[o] = a.inner.cells[1] + a.inner.pair.y + a.tag;
}
