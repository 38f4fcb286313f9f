// The arm that sets the flag leaves the loop itself.
// flags: -Os
// fires: thread-branches
// at-most: 3 OpBranchConditional
// none: OpSwitch
#version 460
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint sum = 0u;
    for (uint i = 0u; i < (src[t] & 15u); i++) {
        bool done = false;
        if (src[i] > 9u) {
            sum += src[i + 16u];
            if (sum > 1000u) { dst[o + 1u] = i; sum ^= 5u; done = true; }
        }
        if (done) break;
        sum++;
    }
    dst[o] = sum;
}
