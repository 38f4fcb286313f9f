// One shader with work for many flags. Each does its own, and leaves the call and the loop to theirs.
// flags: --inline-entry-points-exhaustive
// none: OpFunctionCall
// at-least: 1 OpLoopMerge
// at-least: 1 OpVariable
// flags: --ssa-rewrite --ccp
// fires: --ccp
// none: OpBitwiseXor
// at-least: 1 OpFunctionCall
// at-least: 1 OpLoopMerge
// at-least: 1 OpBitCount
// flags: --eliminate-dead-branches
// none: OpBitReverse
// at-least: 1 OpFunctionCall
// at-least: 1 OpLoopMerge
// at-least: 1 OpBitCount
// flags: --eliminate-dead-code-aggressive
// none: OpBitCount FindUMsb
// at-least: 1 OpFunctionCall
// at-least: 1 OpLoopMerge
// at-least: 1 OpVariable
// module-none: OpVariable+Uniform
// flags: --eliminate-dead-functions
// none: FindUMsb
// at-least: 1 OpBitCount
// flags: --eliminate-dead-variables
// module-at-most: 1 OpVariable+Private
// at-least: 1 OpBitCount
// flags: --private-to-local
// module-at-most: 1 OpVariable+Private
// flags: --eliminate-local-multi-store
// at-least: 1 OpPhi
// at-least: 1 OpFunctionCall
// at-least: 1 OpLoopMerge
// flags: --merge-return
// at-most: 2 OpReturnValue
// at-least: 1 OpFunctionCall
// flags: --strength-reduction
// at-most: 1 OpIMul
// at-least: 1 OpIMul
// at-least: 1 OpShiftLeftLogical
// flags: --ssa-rewrite --if-conversion
// fires: --if-conversion
// at-least: 1 OpSelect
// at-least: 1 OpFunctionCall
// at-least: 1 OpLoopMerge
// flags: --ssa-rewrite --loop-invariant-code-motion
// fires: --loop-invariant-code-motion
// in-loop-none: OpNot
// at-least: 1 OpFunctionCall
// at-least: 1 OpLoopMerge
// flags: --loop-unroll
// none: OpLoopMerge
// at-least: 1 OpFunctionCall
// flags: --loop-peeling-threshold=500 --loop-unroll-partial=2
// fires: --loop-unroll-partial
// in-loop-at-least: 2 OpUMod
// build: --keep-uncalled
// target: vulkan1.1
#version 460
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0, std430) buffer Data { uint v[]; };
layout(set = 0, binding = 1) uniform Unused { uint nobodyReads; };
uint counter, neverTouched;

uint uncalled(uint x) { return uint(findMSB(x)); }

uint clamped(uint x) {
    if (x > 100u) return 100u;
    return x;
}

void main() {
    uint me = gl_LocalInvocationIndex, x = v[me];
    uint three = 3u, five = three ^ 6u;
    int unread = bitCount(x);
    if (false) x = bitfieldReverse(x);
    counter = x * 8u + x * 7u;
    uint sum = five;
    if (x > 9u) sum = x;
    [[unroll]] for (uint i = 0u; i < 4u; i++) sum += ~x % (i + 2u);
    v[me] = clamped(sum) + counter;
}
