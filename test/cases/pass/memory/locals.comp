// The flags that work on local variables and on the values that they become.
// flags: --scalar-replacement
// at-least: 5 OpVariable
// at-most: 4 OpAccessChain
// flags: --scalar-replacement=2
// trap:
// at-least: 6 OpAccessChain
// flags: --convert-local-access-chains
// at-most: 2 OpAccessChain
// at-least: 4 OpCompositeInsert
// flags: --eliminate-local-single-store
// at-most: 1 OpVariable
// flags: --eliminate-local-single-block
// at-most: 1 OpVariable
// flags: --ssa-rewrite --vector-dce --eliminate-dead-code-aggressive
// fires: --vector-dce
// none: OpBitCount
// flags: --ssa-rewrite --eliminate-dead-inserts --eliminate-dead-code-aggressive
// fires: --eliminate-dead-inserts
// none: OpCompositeInsert
// flags: --ssa-rewrite --eliminate-insert-extract
// fires: --eliminate-insert-extract
// none: OpCompositeExtract
// flags: --ssa-rewrite --simplify-instructions
// fires: --simplify-instructions
// none: OpCompositeExtract OpBitwiseOr
#version 460
layout(local_size_x = 4) in;
layout(set = 0, binding = 0, std430) buffer Data { uint v[]; };
void main() {
    uint x = v[gl_LocalInvocationIndex];
    uint three[3];
    three[0] = x + 1u;
    three[1] = x * x;
    three[2] = x | x;
    uvec2 pair = uvec2(x, 7u);
    pair.y = uint(bitCount(x));
    v[gl_LocalInvocationIndex] = three[0] * three[1] + three[2] - pair.x;
}
