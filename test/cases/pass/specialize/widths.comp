// Constants of every width take values at their edges, and conversions between them fold.
// flags: --specialize 0=-128 --specialize 1=65535 --specialize 2=-4294967297 --specialize 3=-1.5 --specialize 4=0.1
// compare: --specialize-a 0=-128 --specialize-a 1=65535 --specialize-a 2=-4294967297 --specialize-a 3=-1.5 --specialize-a 4=0.1
// module-none: OpSpecConstant OpSpecConstantOp
// result: 0xffffff80 0 0xfffffffe 0xbfc00000 0x3dcccccd
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(constant_id = 0) const int8_t BYTE = int8_t(1);
layout(constant_id = 1) const uint16_t SHORT = uint16_t(1);
layout(constant_id = 2) const int64_t LONG = 1l;
layout(constant_id = 3) const float16_t HALF = 1.0hf;
layout(constant_id = 4) const double DOUBLE = 1.0lf;
layout(binding = 0) buffer Data { uint words[]; };

void main() {
    words[0] = int(BYTE);
    words[1] = uint(SHORT + uint16_t(1));
    words[2] = int(LONG >> 32);
    words[3] = floatBitsToUint(float(HALF));
    words[4] = floatBitsToUint(float(DOUBLE));
}
