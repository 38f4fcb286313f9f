// A fetch in a loop leaves its guard, with a safe coordinate and level.
// flags: -O --assume-bound-descriptors
// fires: guarded-loads
// none: OpSelectionMerge
// at-least: 3 OpSelect
#version 450
layout(location = 0) out vec4 colour;
layout(binding = 0) uniform sampler2D pictures[2];
layout(push_constant) uniform Push { int taps; };
void main() {
    colour = vec4(0.0);
    for (int i = 0; i < (taps & 7); i++) {
        ivec2 at = ivec2(gl_FragCoord.xy) - i;
        colour += all(lessThan(uvec2(at), uvec2(2))) ? texelFetch(pictures[1], at, i & 1) : vec4(0.5);
    }
}
