// Nested members, lanes, elements and row-major components become constants. The blocks stay.
// flags: -O --assume scale=0 --assume lights[1].size=4 --assume tint.x=2 --assume tint.y=3 --assume turn[1][0]=0.5
// fires: assumed-values
// none: OpLoad
// module-at-least: 1 OpVariable+PushConstant
// module-at-least: 1 OpVariable+Uniform
// result: 8 0x40a00000 0x3f000000
// flags: --assume push+0=0 --assume 0:1+24=4 --assume 0:1+28=4 --assume 0:1+32=2 --assume 0:1+36=3 --assume 0:1+52=0.5
// fires: assumed-values
// none: OpIMul
// result: 8 0x40a00000 0x3f000000
#version 450
struct Light { float power; ivec2 size; };
layout(binding = 0) buffer Data { int n; float sum, turned; int other; };
layout(binding = 1, row_major) uniform Scene { Light lights[2]; vec4 tint; mat2 turn; };
layout(push_constant) uniform Push { int scale; };
void main() {
    Light light = lights[1];
    n = light.size.x + light.size.y + scale * other;
    sum = dot(tint.xy, vec2(1.0));
    turned = turn[1][0];
}
