#version 460
#extension GL_EXT_control_flow_attributes : require
#extension GL_GOOGLE_include_directive : require
#include "common.glsl"

layout(location = 0) flat in uint sum;
layout(location = 1) in float rare;

void main() { atomicAdd(result, sum + sum_squares() + (COUNT == 0 ? uint(rare) : 0)); }
