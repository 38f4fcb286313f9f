// Small branches and short circuits become straight code, on SPIR-V 1.0 too, where a select needs a vector condition.
// target: vulkan1.0
// fires: flatten-branches
// none: OpBranchConditional OpPhi
#version 460
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint a = src[t], b = src[t + 4u], r = a;
    uvec2 v = uvec2(a, b);
    if (a > 5u && (b * a < 90u || b + 3u == a)) r = a - b;
    if (b > a) r = b / 3u;
    if (b > 7u) v = v.yx * v;
    dst[o] = r; dst[o + 1u] = v.x; dst[o + 2u] = v.y;
}
