// glslang passes no counter where a structured buffer is the only argument, although the function takes one.
RWStructuredBuffer<uint> numbers : register(u0);

uint second(RWStructuredBuffer<uint> buffer) { return buffer[1]; }

[numthreads(1, 1, 1)]
void main() { numbers[0] = second(numbers) + 1; }
