// Once the loop's line has been stripped, a remark names its function.
// build: -gVS
// flags: --strip-nonsemantic -O --remarks
// fires: --strip-nonsemantic
// says: main:%
#version 450
layout(binding = 0) buffer Data { uint words[]; };

void main() {
    for (uint i = 1u; i < (words[0] & 7u); i++) words[i] += i;
}
