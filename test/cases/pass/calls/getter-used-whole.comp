// These callers need all of the result, so copies of what builds it would stay.
// flags: -Os
// trap:
// at-least: 3 OpFunctionCall
#version 450
layout(local_size_x = 1) in;
struct Row { uint cells[8]; };
layout(binding = 0) buffer Data { uvec4 u, v; Row a, b, c; };
Row mixed(uvec4 p, uvec4 q) { return Row(uint[](q.w, p.x, q.z, p.y, q.y, p.z, q.x, p.w)); }
void main() {
    a = mixed(u, v);
    b = mixed(v, u);
    c = mixed(u + v, u);
}
