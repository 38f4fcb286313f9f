// A callee is simplified on its own, and must not lose the NaN that its caller tests for.
// flags: -O
// trap:
// at-least: 1 OpFSub
// at-least: 1 OpIsNan
// flags: -Os
// trap:
// at-least: 1 OpFSub
// at-least: 1 OpIsNan
#version 450
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) buffer Data { uint data[1024]; };

float zero_if_finite(uint i) {
    float x = uintBitsToFloat(data[data[data[i] & 255u] & 255u] | 0x7f000000u);
    return x - x;
}

void main() {
    data[512] = uint(isnan(zero_if_finite(1u)));
    data[513] = uint(isnan(zero_if_finite(2u)));
    data[514] = uint(isnan(zero_if_finite(3u)));
}
