// A call may discard, so a load after it does not show that the range reaches as far.
// flags: -O --disable=inline
// trap:
// scalar: OpLoad
#version 450
layout(binding = 0) uniform Near { vec4 near; };
layout(binding = 1) uniform Far { vec4 middle; float far; };
layout(location = 0) out float result;
void clip(float x) { if (x < 0.5) discard; }
void main() {
    clip(near.x * middle.x * middle.y);
    result = near.w + far;
}
