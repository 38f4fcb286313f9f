// An array that is indexed at run time stays in memory; its neighbour in the struct and a vector do not.
// fires: promote
// at-least: 1 OpVariable
// at-most: 1 OpVariable
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

struct Bag { uint count; uint items[4]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    Bag bag = Bag(t, uint[](1u, 2u, 3u, 4u));
    uvec4 lanes = uvec4(5u, 6u, 7u, 8u);
    bag.items[src[t] & 3u] = 9u;
    lanes[src[t] & 3u] = t;
    bag.count++;
    dst[o] = bag.items[src[t + 4u] & 3u] + bag.count + lanes[src[t + 8u] & 3u];
}
