// A struct that a loop carries gets a phi for each member, which shows the counter in it.
// Promoting first leaves the struct whole, as Rust's iterators come.
// flags: --convert-local-access-chains --ssa-rewrite -O
// fires: split-phis
// none: OpLoopMerge OpCompositeConstruct OpCompositeExtract
#version 460
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };
struct Walk { uint index, hash; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    Walk walk = Walk(0u, t);
    while (walk.index < 3u) walk = Walk(walk.index + 1u, walk.hash * 31u + src[walk.index]);
    dst[o] = walk.hash;
}
