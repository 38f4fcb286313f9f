// Derived constants, an array's length, the workgroup's size and branches all follow from the values.
// flags: --specialize 0=6 --specialize WIDE=true --specialize 2=-3 --specialize 3=4 --specialize GAIN=0.25
// compare: --specialize-a 0=6 --specialize-a 1=1 --specialize-a 2=-3 --specialize-a 3=4 --specialize-a 4=0.25
// module-none: OpSpecConstant OpSpecConstantFalse OpSpecConstantOp OpSpecConstantComposite SpecId
// module-at-least: 1 OpExecutionMode+LocalSize+4
// none: OpBitwiseXor OpSwitch
// result: 25 0xfffffffe 4 0x3e800000
// flags: -O --specialize 0=6 --specialize 1=false
// fires: --specialize
// compare: --specialize-a 0=6 --specialize-a 1=0
// module-at-least: 3 OpSpecConstant
// module-none: OpSpecConstantFalse
// result: 13 3 1 0x3f800000
// flags: --freeze-spec-const
// compare: --default-spec-constants
// module-none: OpSpecConstant OpSpecConstantFalse SpecId
// module-at-least: 5 OpSpecConstantOp
// flags: --freeze-spec-const -O
// fires: --freeze-spec-const fold-spec-constants
// compare: --default-spec-constants
// module-none: OpSpecConstantOp OpSpecConstantComposite
// flags: --fold-spec-const-op-composite
// trap:
// module-at-least: 4 OpSpecConstant
// module-at-least: 5 OpSpecConstantOp
// flags: --set-spec-const-default-value 0:3 --freeze-spec-const --fold-spec-const-op-composite
// fires: --freeze-spec-const --fold-spec-const-op-composite
// compare: --specialize-a 0=3 --default-spec-constants
// module-none: OpSpecConstant OpSpecConstantOp OpSpecConstantComposite
// at-least: 1 OpSwitch
// result: 7 3 1 0x3f800000
#version 450
layout(constant_id = 0) const uint COUNT = 2;
layout(constant_id = 1) const bool WIDE = false;
layout(constant_id = 2) const int BIAS = 5;
layout(local_size_x_id = 3) in;
layout(constant_id = 4) const float GAIN = 1.0;
layout(binding = 0) buffer Data { uint words[]; };

const uint LENGTH = (WIDE ? 4u : 2u) * COUNT + 1u;
const int HALF = (BIAS + 1) / 2 - (BIAS < 0 ? 1 : 0);
shared uint tile[LENGTH];

void main() {
    if (gl_LocalInvocationIndex != 0) return;
    tile[LENGTH - 1] = tile.length();
    words[0] = tile[LENGTH - 1];
    words[1] = HALF;
    words[2] = gl_WorkGroupSize.x;
    words[3] = floatBitsToUint(GAIN);
    switch (BIAS) {
    case 5: words[4] ^= words[5]; break;
    case 6: words[4] += words[5]; break;
    }
}
