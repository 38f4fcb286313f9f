// What every arm computes is hoisted: from a switch, with operands swapped, and from behind a flattened branch.
// What one case lacks stays in the others.
// fires: flatten-branches
// at-most: 3 OpIMul
// at-least: 2 OpUDiv
#version 460
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[512]; uvec4 rows[128]; };

void main() {
    uint a = src[0], b = src[1], c = src[2];
    switch (c & 3u) {
    case 0u: dst[0] = a * b + a / (c | 1u); break;
    case 1u:
    case 2u: dst[1] = b * a - a / (c | 1u); break;
    default: dst[2] = a * b;
    }
    if (a > b) {
        uint t = b;
        if (c > 4u) t = c + 9u;
        dst[3] = (a * c * 7u) ^ t;
    } else {
        dst[4] = c * a * 7u;
    }
}
