// The range of the first buffer may end after `a.y`, so `a` is not loaded whole. All of `b` is bound, as `end` shows.
// fires: memory
// at-least: 2 OpCompositeExtract
// at-most: 2 OpCompositeExtract
#version 450
layout(binding = 0) uniform Short { vec4 a; };
layout(binding = 1) uniform Long { vec4 b; float end; };
layout(location = 0) out float color;
void main() { color = sin(a.x) * cos(a.y) + sin(b.x) * cos(b.y) * end; }
