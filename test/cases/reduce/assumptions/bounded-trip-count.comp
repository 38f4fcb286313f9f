// The range bounds the loop, so its hint can be followed.
// flags: -O --assume taps=0..3
// fires: --assume
// none: OpLoopMerge
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(binding = 0) buffer Data { int n[8]; };
layout(binding = 1) uniform Settings { int taps; };
void main() {
    [[unroll]] for (int i = 0; i < taps; i++) n[i] += n[i + 4];
}
