// The client always pushes a bias of zero. A test that has the layer assume another sees whose code the driver ran.
layout(constant_id = 0) const uint COUNT = 3;
layout(constant_id = 1) const bool DOUBLES = false;
layout(push_constant) uniform Pushed { uint bias; };
layout(binding = 0) buffer Result { uint result; };

uint sum_squares() {
    uint sum = 0;
    [[unroll]] for (uint i = 0; i < COUNT; i++) sum += i * i;
    return (DOUBLES ? 2 * sum : sum) + bias;
}
