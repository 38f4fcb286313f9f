// The default fits the shared memory. The other values that are tried do not, so they are left out.
// verdict: same
#version 450
layout(constant_id = 0) const uint ROWS = 1u;
shared vec3 table[ROWS][2000];
layout(binding = 0) buffer Out { float o; };
void main() {
    table[0][7] = vec3(o);
    o = table[0][7].y + 1.0;
}
