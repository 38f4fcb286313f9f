// The second flag is a phi of constants only once the first is threaded and the code is reduced.
// fires: thread-branches
// none: OpSwitch OpLogicalAnd
// at-most: 2 OpBranchConditional
#version 460
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

bool finishes() {
    bool ready = false, wanted = false;
    if (src[0] > 9u) dst[0] = 1u; else { dst[1] = 2u; wanted = true; }
    if (!wanted) dst[2] = 3u; else { dst[3] = 4u; ready = true; }
    if (ready && wanted) {
        if (src[1] > 9u) dst[4] = 5u;
        if (ready && wanted) return false;
    }
    dst[5] = 6u;
    return true;
}

void main() {
    if (finishes()) dst[6] = 7u;
}
