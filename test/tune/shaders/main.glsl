// The test puts one of the other files before this one, and defines FRAGMENT or not.
layout(binding = 0) buffer Data { uint runs; uint results[]; };
layout(push_constant) uniform Push { uint seed; };

#ifdef FRAGMENT
void main() {
    uint place = uint(gl_FragCoord.y) * 8u + uint(gl_FragCoord.x);
#else
layout(local_size_x = 32) in;
void main() {
    uint place = gl_LocalInvocationIndex;
#endif
    if (place == 0u) atomicAdd(runs, 1u);
    atomicAdd(results[place], work(seed + place));
}
