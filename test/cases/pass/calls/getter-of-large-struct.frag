// Without OpCopyLogical the getter converts 300 elements, and each caller wants one. Its copies fold to a load.
// target: vulkan1.1
// fires: inline
// none: OpFunctionCall OpCompositeExtract
// at-most: 2 OpLoad
// also: -Os
#version 450
struct Big { uint first; uint rest[300]; };
layout(binding = 0) readonly buffer Data { Big big; };
layout(location = 0) out uint result;
Big get() { return big; }
uint five() {
    Big kept = get();
    return kept.rest[7] + get().first + get().first + get().first + get().first;
}
void main() { result = five() + five() + five() + five() + five(); }
