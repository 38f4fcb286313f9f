// An element is read from the buffer, and the local copy goes.
// target: vulkan1.0
// fires: forward-copies
// none: OpVariable
#version 460
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };
struct Row { uint cell[6]; };
layout(set = 0, binding = 2) restrict buffer Rows { Row rows[4]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    Row copy = rows[t];
    dst[o] = copy.cell[src[t] % 6u];
    if (src[t + 4u] > 9u) dst[o + 1u] = copy.cell[src[t + 8u] % 6u];
}
