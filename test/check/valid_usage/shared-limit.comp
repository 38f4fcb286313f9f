// More shared memory than lavapipe has.
// verdict: unsupported: .* lacks that much shared memory
#version 450
layout(local_size_x=64) in;
shared float s[20000];
layout(binding=0) buffer O { float o[]; };
void main(){ s[gl_LocalInvocationIndex*300]=1; barrier(); o[gl_LocalInvocationIndex]=s[300]; }
