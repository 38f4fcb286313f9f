// Buffers, push constants and references lose their types. Shared memory has no layout here, and keeps its own.
// flags: --convert-to-untyped
// module-at-least: 2 OpUntypedVariableKHR
// module-at-least: 1 OpVariable+Workgroup
// module-at-most: 3 OpTypeUntypedPointerKHR
// module-none: OpTypeForwardPointer OpArrayLength OpTypePointer+StorageBuffer OpTypePointer+PhysicalStorageBuffer
// at-least: 1 OpUntypedArrayLengthKHR
// also: --convert-to-untyped -O
// also: -O --convert-to-untyped
// not-run: the checker does not reflect untyped variables
#version 460
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Node;
layout(buffer_reference) buffer Node { Node next; uint value; };
layout(buffer_reference) buffer Leaf { uint value; };
layout(push_constant) uniform Roots { Node node; Leaf leaf; };
layout(binding = 0) buffer Data { mat2 turn; float whole; uint count, words[]; };
shared uint tile[2];
uint read_node(Node from) { return from.next.value; }
uint read_leaf(Leaf from) { return from.value; }
void main() {
    tile[count & 1u] = read_node(node) + read_leaf(leaf);
    words[atomicAdd(count, 1u)] = tile[0] + words.length() + uint(8.0 * modf(turn[1].x, whole));
}
