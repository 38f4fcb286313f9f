// What is unsigned already has nothing to lose.
// fires: reduce
// at-most: 1 compare
#version 450
layout(binding = 0) uniform Settings { uint mode; vec4 tint; };
layout(location = 0) out vec4 result;
void main() {
    result = vec4(0.0);
    if (mode >= 3u && mode <= 9u) result = tint;
}
