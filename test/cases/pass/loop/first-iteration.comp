// Selects, several cases to one block and the loop's guard each show that it leaves at once.
// fires: first-iteration
// none: OpLoopMerge
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint n = src[t], m = src[t + 4u], i = 0u;
    [[dont_unroll]] do { dst[o] += 1u; i += i == 0u ? n : 1u; } while (i != n);
    uint state = 1u;
    [[dont_unroll]] while (true) {
        dst[o + 1u] += state;
        switch (m & 3u) {
        case 0u: case 1u: state *= 2u; break;
        case 2u: state += 1u; dst[o + 2u] = m; break;
        default: state = 2u;
        }
        if (state == 2u) break;
    }
    if (m >= n) {
        uint x = m;
        [[dont_unroll]] for (;; x = x * 5u + 1u) { dst[o + 3u] += x; if (x >= n) break; }
    }
}
