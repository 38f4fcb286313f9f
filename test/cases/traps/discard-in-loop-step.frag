// Trap: a function that may discard is called from a loop's step expression, that is, its continue construct,
// where an inlined kill would break the structured control flow rules.
// Right result: a valid module; fragments with coverage below 0.75 are discarded, others get coverage * 3.
// trap:
// gives: color 0 = 0x40400000 0x40400000 0x40400000 0x40400000 with --input 0=1.0
// gives: color 0 = 0x40100000 0x40100000 0x40100000 0x40100000 with --input 0=0.75
// gives: color 0 = 0xcdcdcdcd 0xcdcdcdcd 0xcdcdcdcd 0xcdcdcdcd with --input 0=0.7
// also: -Os
#version 460
layout(location = 0) in float coverage;
layout(location = 0) out vec4 color;
int advance(int k) {
    if (coverage < 0.25 * float(k + 1)) discard;
    return k + 1;
}
void main() {
    float sum = 0.0;
    for (int k = 0; k < 3; k = advance(k)) sum += coverage;
    color = vec4(sum);
}
