#version 450
layout(push_constant) uniform Push { uint count, limit; };
layout(binding = 0) buffer Data { uint words[]; };

void main() { words[0] = count < limit ? 777u : count; }
