// Only the function that the loop's step calls has its discard wrapped, and it can then be inlined.
// flags: --wrap-opkill
// at-least: 3 OpFunctionCall
// at-most: 3 OpFunctionCall
// flags: --wrap-opkill --inline-entry-points-exhaustive --eliminate-dead-functions
// fires: --wrap-opkill
// at-most: 2 OpFunction
// none: OpFunctionParameter
#version 460
layout(location = 0) in vec4 colour;
layout(location = 0) out vec4 result;
int next(int i) {
    if (colour[i] < 0.1) discard;
    return i + 1;
}
void clip(float alpha) {
    if (alpha < 0.05) discard;
}
void main() {
    clip(colour.a);
    result = vec4(0);
    for (int i = 0; i < 3; i = next(i)) result += colour[i];
}
