// A macro spells its argument out twice, and that is a test for NaN too.
// trap:
// at-least: 1 OpFUnordNotEqual
#version 460
layout(binding = 0) buffer Data { float x; float y; uint is_nan; };
#define IS_NAN(v) ((v) != (v))
void main() { is_nan = IS_NAN(x * 0.0 + y * 0.0) ? 1u : 0u; }
