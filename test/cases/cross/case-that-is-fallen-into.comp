// The second case has a phi, for which SPIRV-Cross compares the selector with a signed literal.
// fires: translator-shapes
// at-least: 1 OpBitcast
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint mode, value, other; };
void main() {
    uint x = value;
    switch (mode & 3u) {
    case 1u: x += other; other = 0u;
    case 2u: value = x * 3u; break;
    default: other = x;
    }
}
