// Trap: one descriptor index is used plainly under a guard and as non-uniform elsewhere, also through a helper.
// Right result: every sampled image and buffer pointer made from a nonuniformEXT index is still decorated
// NonUniform after inlining, unrolling and value numbering.
// fires: inline unroll
// none: OpFunctionCall OpLoopMerge
// at-least: 2 OpLoad+NonUniform
// at-least: 3 OpAccessChain+NonUniform
// also: -Os
#version 460
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_control_flow_attributes : require
layout(set = 0, binding = 0, std430) readonly buffer Tint { vec4 tint; } tints[];
layout(set = 0, binding = 1) uniform sampler2D maps[];
layout(location = 0) flat in uint material;
layout(location = 1) in vec2 uv;
layout(location = 0) out vec4 color;
vec4 layer(uint slot) { return textureLod(maps[nonuniformEXT(slot)], uv, 0.0); }
void main() {
    vec4 sum = vec4(0.0);
    if (material == 0u) sum = tints[material].tint;
    [[unroll]] for (uint k = 0u; k < 2u; ++k) sum += layer(material + k);
    color = sum * tints[nonuniformEXT(material)].tint;
}
