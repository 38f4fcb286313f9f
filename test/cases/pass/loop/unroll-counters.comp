// Counters that multiply, are floats or set a flag, a bound with no count, and a triangular nest.
// fires: unroll
// none: OpLoopMerge
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint s = src[t];
    [[unroll]] for (uint i = 1u; i < 100u; i *= 3u) s = s * i + 1u;
    [[unroll]] for (float x = -1.0; x <= 1.0; x += 0.5) s += src[t + uint(x * 8.0 + 8.0)];
    bool done = false;
    [[unroll]] for (uint i = 0u; !done; i++) { s ^= s >> 3; done = i == 2u; }
    [[unroll]] for (uint i = 0u; i < min(src[t + 4u], 3u); i++) dst[o + i] = s;
    [[unroll]] for (uint y = 0u; y < 3u; y++)
        [[unroll]] for (uint x = 0u; x <= y; x++) dst[o + 8u + y * 3u + x] = s + x;
    [[unroll]] for (uint i = 5u; i < 5u; i++) s = 0u;
    dst[o + 20u] = s;
}
