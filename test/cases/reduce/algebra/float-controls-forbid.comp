// SignedZeroInfNanPreserve leaves only the exact rewrites.
// flags: -O --fast-math
// trap:
// at-least: 1 OpFAdd
// at-least: 1 OpFMul
// at-most: 1 OpFMul
#version 450
#extension GL_EXT_spirv_intrinsics : require
spirv_execution_mode(capabilities = [4466], 4461, 32);
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    float x = uintBitsToFloat(src[t] & 0xbf800000u);
    dst[o] = floatBitsToUint(x * 1.0 + 0.0);
    dst[o + 1u] = floatBitsToUint(x * 0.0);
}
