// naga would take the shift and the conversion for signed if their operands were. It casts those of a sum by itself.
// flags: -O
// fires: sign-casts
// at-least: 2 OpBitcast
// at-most: 2 OpBitcast
#version 450
layout(binding = 0) buffer Data { int a, b, c; uint shifted, sum; float real; };
void main() {
    shifted = uint(a) >> 3;
    real = float(uint(b));
    sum += uint(c);
}
