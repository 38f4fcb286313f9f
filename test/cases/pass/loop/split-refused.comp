// Statements that feed each other across iterations stay together, and so do those around a barrier.
// flags: -O --loop-fission=1
// trap:
// at-most: 2 OpLoopMerge
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint n = src[0] & 31u;
    for (uint i = 0u; i < n; i++) {
        dst[o + i] = dst[o + 64u + i] + 1u;
        dst[o + 65u + i] = dst[o + i] * 3u;
    }
    for (uint i = 0u; i <= n; i++) {
        dst[o + 128u + i] = t;
        barrier();
        dst[o + 192u + i] = i;
    }
}
