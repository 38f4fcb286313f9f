// The relaxed members of a local struct are stored in 16 bits. The precise one keeps 2049, which needs more.
// flags: --convert-relaxed-to-half
// module-at-least: 3 OpTypeStruct
// result: 0x40c00000 0x45001000 0x40400000
// also: --convert-relaxed-to-half -O
#version 460
precision mediump float;
layout(binding = 0) buffer Data { highp float values[3]; highp uint bits; };
struct Material { vec2 tint[2]; highp float depth; int layer; };
Material shared_material;
void twice(inout float value) { value += value; }
void main() {
    Material material;
    material.tint[0] = material.tint[1] = vec2(3.0);
    material.depth = 2049.0;
    material.layer = int(bits & 1u);
    shared_material = material;
    float passed = shared_material.tint[material.layer].y;
    twice(passed);
    values[0] = passed;
    values[1] = shared_material.depth;
    values[2] = material.tint[1].x;
}
