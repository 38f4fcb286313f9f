// Offsets were computed for the default length, so a length that overlaps the next member or element is not spelt out.
// not-run: the members of a block overlap
// flags: --specialize 0=3
// module-at-least: 1 OpSpecConstantOp
// module-at-most: 1 OpSpecConstantOp
// says: overlap what follows it
// flags: --specialize 0=2 --specialize 1=4 --specialize 2=2 --specialize 3=9 -O
// trap:
// module-none: OpSpecConstantOp
// flags: --set-spec-const-default-value "1:5" --freeze-spec-const
// fires: --set-spec-const-default-value --freeze-spec-const
// module-at-least: 1 OpSpecConstantOp
// says: overlap what follows it
// flags: --set-spec-const-default-value "2:3" --freeze-spec-const -Os
// fires: --set-spec-const-default-value --freeze-spec-const
// module-at-least: 1 OpSpecConstantOp
// says: overlap what follows it
#version 450
layout(constant_id = 0) const uint HEAD = 2;
layout(constant_id = 1) const uint PADDED = 1;
layout(constant_id = 2) const uint INNER = 2;
layout(constant_id = 3) const uint TAIL = 2;
struct Row { uint key; uint cells[INNER]; };
layout(binding = 0) buffer Head { uint head[HEAD]; uint after_head; };
layout(binding = 1) buffer Padded { float padded[PADDED]; vec4 after_padding; };
layout(binding = 2) buffer Rows { Row rows[]; };
layout(binding = 3) buffer Tail { uint before_tail; uint tail[TAIL]; };

void main() {
    uint i = gl_LocalInvocationIndex;
    tail[i] = head[i] + after_head + uint(padded[i] + after_padding.x) + rows[i].cells[before_tail];
}
