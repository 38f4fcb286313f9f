// The last element may leave its padding to the next member, and none of its data.
// validate: --scalar-block-layout
// not-run: the members of a block overlap
// flags: --freeze-spec-const -O
// trap:
// module-none: OpSpecConstantOp
// flags: --specialize 0=2 --specialize 1=1
// module-at-least: 1 OpSpecConstantOp
// says: overlap what follows it
#version 450
#extension GL_EXT_scalar_block_layout : require
layout(constant_id = 0) const uint POINTS = 1;
layout(constant_id = 1) const uint SAMPLES = 2;
struct Point { float x, y, z; };
struct Sample { double time; float value; };
layout(binding = 0) buffer Points { Point points[POINTS]; vec4 after_points; };
layout(binding = 1, scalar) buffer Samples { Sample samples[SAMPLES]; float in_padding; };

void main() {
    uint i = gl_LocalInvocationIndex;
    in_padding = points[i].y + after_points.x + samples[i].value;
}
