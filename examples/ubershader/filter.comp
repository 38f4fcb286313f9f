// One shader for many filters over a ring of samples. The constants choose one.
#version 450

layout(constant_id = 0) const int FILTER = 0; // 0: sum, 1: maximum, 2: minimum
layout(constant_id = 1) const int RADIUS = 1;
layout(constant_id = 2) const bool INVERT = false;
layout(constant_id = 3) const float GAIN = 1.0;

const int COUNT = 64;
const int TAPS = 2 * RADIUS + 1;

layout(local_size_x = COUNT) in;
layout(binding = 0) buffer Samples {
    float inputs[COUNT];
    float outputs[COUNT];
};

float combine(float a, float b) {
    switch (FILTER) {
    case 0: return a + b;
    case 1: return max(a, b);
    default: return min(a, b);
    }
}

void main() {
    int center = int(gl_LocalInvocationIndex);
    float window[TAPS];
    for (int i = 0; i < TAPS; i++) window[i] = inputs[(center + i - RADIUS) & (COUNT - 1)];
    float result = window[0];
    for (int i = 1; i < TAPS; i++) result = combine(result, window[i]);
    if (INVERT) result = 1.0 - result;
    outputs[center] = GAIN * result;
}
