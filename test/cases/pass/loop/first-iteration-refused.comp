// One case of the switch goes round again, so the loop stays.
// trap:
// at-least: 1 OpLoopMerge
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint sum = 0u;
    do {
        switch (src[t] & 1u) {
        case 0u: sum = 4u; break;
        default: sum += 1u;
        }
        dst[o] += sum;
    } while (sum != 4u);
}
