// The type of a struct gives the precision of each member, which stays when a variable or a phi is taken apart.
// fires: split-aggregates
// in-loop-at-least: 1 OpPhi+RelaxedPrecision
// in-loop-at-most: 1 OpPhi+RelaxedPrecision
#version 450
layout(binding = 0) uniform Settings { int count; };
layout(location = 0) in mediump vec3 colour;
layout(location = 1) in float depth;
layout(location = 0) out vec4 result;
struct Sum { mediump vec3 colour; float depth; };
void main() {
    Sum sum = Sum(colour, 0.0);
    for (int i = 0; i < min(count, 3); i++) {
        sum.colour *= colour;
        sum.depth += depth;
    }
    result = vec4(sum.colour, sum.depth);
}
