// The phi after the inlined switch goes into the same loop as the branches that decide it.
// flags: -O --remarks
// compare: --exact
// fires: split
// says: split in two
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) readonly buffer In { uint n; uint kind[8]; mat4 m[8]; };
layout(binding = 1) buffer Out { uint total; mat4 result[10]; };
uint weight(uint k) {
    switch (k & 3u) {
    case 0u: return 10u;
    case 1u: return 200u;
    }
    return 3000u;
}
#define EACH(X) X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9)
#define DECLARE(j) mat4 a##j = mat4(j);
#define ADD(j) a##j += m[(i + j) & 7u];
#define STORE(j) result[j] = a##j;
void main() {
    EACH(DECLARE)   // 160 accumulators, so that -O wants to split the loop
    uint sum = 0u;
    for (uint i = 0u; i < n % 1000u; i++) {
        sum += weight(kind[i & 7u]);
        EACH(ADD)
    }
    total = sum;
    EACH(STORE)
}
