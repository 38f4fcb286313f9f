// Volatile and coherent accesses are neither merged nor dropped.
// trap:
// at-least: 4 OpLoad
// at-least: 5 OpStore
#version 460
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) buffer Plain { uint plain; };
layout(set = 0, binding = 1) restrict volatile buffer Restless { uint restless; };
layout(set = 0, binding = 2) restrict buffer Watched { uint unwatched; coherent uint watched; };

void main() {
    restless = 1u;
    restless = 2u;
    watched = 3u;
    watched = 4u;
    plain = restless * restless + watched * watched;
}
