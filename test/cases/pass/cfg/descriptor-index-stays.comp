// The index is uniform within each arm and not across them, so the access stays in its arm.
// trap:
// at-least: 3 OpLoad
#version 460
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict buffer Results { uint results[4]; };
layout(set = 0, binding = 1) readonly buffer Many { uint word; } many[2];

void main() {
    uint t = gl_LocalInvocationIndex;
    uint which = t & 1u, r;
    if (which * which == 0u) r = many[which].word + 1u;
    else r = many[which].word * 3u;
    results[t] = r;
}
