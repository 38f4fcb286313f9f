// A capability needs its device extension enabled.
// verdict: same
#version 450
#extension GL_ARB_shader_clock : require
layout(binding = 0) buffer O { uint o; };
void main() { o = (clock2x32ARB().x & 0u) + 1u; }
