// A device may compute what is relaxed in 16 bits, where 65536.0 is infinite and a shift by 16 is undefined.
// fires: algebra
// at-most: 1 OpFMul
// at-most: 1 OpShiftRightArithmetic
// none: OpFMul+RelaxedPrecision OpShiftRightArithmetic+RelaxedPrecision
// at-least: 1 OpIAdd+RelaxedPrecision
#version 450
precision mediump float;
precision mediump int;
layout(location = 0) in vec4 x;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(x.x * 256.0 * 256.0, int(x.y) >> 8 >> 8, int(x.z) + 1 + 2, 1.0);
}
