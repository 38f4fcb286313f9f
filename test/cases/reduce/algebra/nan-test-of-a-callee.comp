// The difference is simplified in its own function, before inlining shows the test for NaN.
// trap:
// at-least: 1 OpFUnordNotEqual
#version 460
layout(binding = 0) buffer Data { float x; uint is_nan; float s; };
bool differs(float a, float b) { return a != b; }
float vanish(float a) { return a - a; }
void main() {
    float y = vanish(x);
    is_nan = differs(y, y) ? 1u : 0u;
    s = vanish(s);
}
