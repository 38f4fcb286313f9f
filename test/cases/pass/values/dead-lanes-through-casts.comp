// A cast that keeps the number of lanes needs only the lane that is read.
// fires: dead-lanes
// scalar: OpIMul
// scalar: OpBitcast
#version 460
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[512]; uvec4 rows[128]; };

void main() { dst[0] = floatBitsToUint(-uintBitsToFloat(rows[0] * rows[1] & 0xffffffu | 0x40000000u)).y; }
