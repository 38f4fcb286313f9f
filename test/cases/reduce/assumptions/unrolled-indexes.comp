// The count lets the loop unroll, and only then do the indexes name members.
// flags: -O --assume taps=3 --assume weights[0]=1 --assume weights[1]=20 --assume weights[2]=300
// fires: assumed-values
// none: OpLoopMerge OpLoad
// result: 321
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(binding = 0) buffer Data { int total; };
layout(push_constant) uniform Push { int taps; int weights[8]; };
void main() {
    int sum = 0;
    [[unroll]] for (int i = 0; i < taps; i++) sum += weights[i];
    total = sum;
}
