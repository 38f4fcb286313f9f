// Neither an order between two parameters nor an equality of two different values is a test for NaN.
// flags: -O --disable=inline
// fires: algebra
// none: OpFMul
#version 460
layout(binding = 0) buffer Data { float x; float y; float z; };
float least(float a, float b) { return a < b ? a : b; }
void main() { z = (x + 1.0 == y + 1.0 ? x : y) + least(x, y) + 1.0 + z * 0.0; }
