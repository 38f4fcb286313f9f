// Only inlining shows this test for NaN, and it stays all the same.
// trap:
// at-least: 1 OpFUnordNotEqual
#version 460
layout(binding = 0) buffer Data { float x; uint is_nan; float s; float t; };
bool differs(float a, float b) { return a != b; }
float helper(float a) { return a * 0.0; }
void main() {
    float y = x - x;
    is_nan = differs(y, y) ? 1u : 0u;
    s = helper(s);
    t = helper(t);
}
