// An input with a `sample` member makes the shader run once for each sample, even if nothing reads it.
// fires: dead-declarations
// module-at-least: 1 OpMemberDecorate+Sample
// module-none: Centroid
#version 450
layout(location = 0) in PerSample { vec4 a; sample vec4 x; } per_sample;
layout(location = 2) in Other { centroid vec4 x; } other;
layout(location = 0) out vec4 color;
void main() { color = gl_FragCoord; }
