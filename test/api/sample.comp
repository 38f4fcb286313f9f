#version 450
layout(constant_id = 0) const uint COUNT = 3;
layout(constant_id = 1) const bool DOUBLED = false;
layout(constant_id = 2) const double SCALE = 1.0;
layout(binding = 0) buffer Data { uint words[]; };
shared uint tile[COUNT];

uint weigh(uint x) { return DOUBLED ? x * 777u : x; }

void main() {
    for (uint i = 0; i < COUNT; i++) tile[i] = weigh(words[i]);
    words[0] = uint(double(tile[words[1] % COUNT]) * SCALE);
}
