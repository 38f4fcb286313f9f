// Each side of `v.x != v.x` extracts the lane anew, and it is a test for a NaN all the same.
// trap:
// at-least: 1 OpFSub
// at-least: 1 OpFUnordNotEqual
#version 450
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) buffer Data { vec2 pair; uint data[]; };

void main() {
    vec2 a = pair, v = a - a;
    data[0] = uint(v.x != v.x);
}
