// Two lanes in one arm become a load of their vector, which then moves up to serve the other arm.
// fires: memory
// at-most: 2 OpLoad
// also: -Os
#version 450
layout(push_constant) uniform Push { uvec2 size; };
layout(binding = 0) buffer Data { uint choice, results[]; };

void main() {
    if (choice > 9u) {
        results[0] = size.x;
        results[size.y & 7u] = 1u;
    } else {
        results[size.x & 3u] = size.y;
    }
}
