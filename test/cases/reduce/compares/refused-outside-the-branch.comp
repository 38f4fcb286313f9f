// A condition says nothing after its branches have met, nor of the other order, nor in a case that is fallen into.
// trap:
// at-least: 4 compare
#version 450
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint a = src[t];
    if (a > 10u) dst[o] = uint(int(a) > 5);
    dst[o + 1u] = uint(a > 5u);
    switch (a) {
    case 1u: dst[o + 2u] = 1u;
    case 2u: dst[o + 3u] = uint(a == 2u);
    }
}
