#version 460
#extension GL_EXT_control_flow_attributes : require
#extension GL_GOOGLE_include_directive : require
#include "common.glsl"

// With the client's constants, the second is never written. The next stage still declares it.
layout(location = 0) out uint sum;
layout(location = 1) out float rare;

void main() {
    sum = sum_squares();
    if (DOUBLES) rare = 1;
    gl_Position = vec4(gl_VertexIndex == 1 ? 4 : -1, gl_VertexIndex == 2 ? 4 : -1, 0, 1);
}
