// A division by zero is not folded, and a derived length of zero is not spelt out: either would be invalid.
// not-run: no device can run an array of no elements
// flags: --specialize 0=3 --specialize 1=0
// module-at-least: 1 OpSpecConstantOp+UDiv
// module-at-most: 2 OpSpecConstantOp
// says: size below 1
#version 450
layout(constant_id = 0) const uint COUNT = 8;
layout(constant_id = 1) const uint DIVISOR = 1;
layout(binding = 0) buffer Data { uint words[]; };
shared uint tile[COUNT / 4];

void main() {
    tile[words[1]] = COUNT / DIVISOR;
    words[0] = tile[words[2]] + COUNT / 4;
}
