// The body stays out of the continue block, which SPIRV-Cross writes as the third clause of the for.
// fires: for-loops
// in-loop-at-least: 4 OpLabel
// also: -Os
// also: --legalize-hlsl
#version 450
layout(binding = 0) uniform Settings { int count; vec4 tap[16]; };
layout(binding = 1) uniform sampler2D image;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;
void main() {
    result = vec4(0.0);
    for (int i = 0; i < 16; i++) {
        if (i >= count) break;
        result += texture(image, uv + tap[i].xy) * tap[i].z;
    }
}
