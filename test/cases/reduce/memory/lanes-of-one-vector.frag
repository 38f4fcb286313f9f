// Lanes of an input or of a uniform vector come from one load; those of a storage buffer do not.
// fires: memory
// at-most: 4 OpLoad
// at-least: 4 OpLoad
#version 460
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(set = 0, binding = 0) uniform Tint { vec4 tint; };
layout(set = 0, binding = 1) readonly buffer Stored { vec4 stored; };

void main() {
    color = vec4(uv.x * tint.x, uv.y + tint.y, tint.w - uv.x, stored.x / (abs(stored.z) + 1.0));
}
