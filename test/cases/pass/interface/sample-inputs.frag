// Each of these inputs makes the shader run once for each sample, read or not.
// flags: -O --remove-unused-interface-variables --eliminate-dead-variables
// trap:
// module-at-least: 1 OpDecorate+Sample
// module-at-least: 1 OpMemberDecorate+Sample
// module-at-least: 1 OpDecorate+SampleId
// module-at-least: 1 OpDecorate+SamplePosition
// module-none: OpName+"plain"
#version 450
layout(location = 0) sample in vec2 uv;
layout(location = 1) in Block { vec2 first; sample vec2 second; } block;
layout(location = 3) in vec2 plain;
layout(location = 0) out vec4 color;
void main() {
    vec2 unused = gl_SamplePosition * gl_SampleID;
    color = vec4(fract(gl_FragCoord.xy), 0, 1);
}
