// Every value here is exact in 16 bits, except the precise sum, which has to stay in 32.
// flags: --ssa-rewrite --convert-relaxed-to-half
// fires: --convert-relaxed-to-half
// module-none: RelaxedPrecision
// module-at-least: 1 OpCapability+Float16
// in-loop-none: OpFConvert
// result: 0x41200000 0x47800500 0x41400000
// flags: --convert-relaxed-to-half
// module-none: RelaxedPrecision
// result: 0x41200000 0x47800500 0x41400000
// also: --convert-relaxed-to-half -O
#version 460
precision mediump float;
layout(binding = 0) buffer Data { highp float values[3]; highp uint bits; };
void main() {
    float step = float(bits & 1u) * 0.0 + 2.5, sum = 0.0;
    for (int i = 0; i < 4; i++) sum += step;
    highp float precise_sum = sum;
    precise_sum += 65536.0;
    mat2 scale = mat2(sum, 0.0, 2.0, 1.0);
    values[0] = sum;
    values[1] = precise_sum;
    values[2] = (scale * vec2(1.0)).x;
}
