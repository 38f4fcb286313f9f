#version 460
#extension GL_EXT_control_flow_attributes : require
#extension GL_GOOGLE_include_directive : require
#include "common.glsl"

layout(local_size_x_id = 2) in;
shared uint sums[gl_WorkGroupSize.x];

void main() {
    sums[gl_LocalInvocationIndex] = sum_squares();
    barrier();
    atomicAdd(result, sums[gl_WorkGroupSize.x - 1 - gl_LocalInvocationIndex]);
#ifdef OTHER
    atomicAdd(result, 1);
#endif
}
