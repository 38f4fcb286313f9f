// An integer format has no linear filter, and a separate sampler must know that.
// verdict: same
#version 450
layout(binding=0) uniform utexture2D t; layout(binding=1) uniform sampler s;
layout(location=0) in vec2 uv; layout(location=0) out uvec4 c;
void main(){ c = texture(usampler2D(t,s),uv); }
