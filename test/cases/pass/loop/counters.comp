// One counter serves for those that run with it, against it or twice as fast.
// fires: counter
// in-loop-at-most: 1 OpPhi
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint n = src[t] & 31u, base = src[t + 4u];
    for (uint i = 0u, up = base, down = 100u, twice = 0u; i < n; i++, up++, down--, twice += 2u) {
        dst[o + i] = up;
        dst[o + down] = twice;
    }
}
