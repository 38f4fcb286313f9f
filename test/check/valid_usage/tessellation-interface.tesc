// The generated evaluation shader may read only the components that this stage has.
// verdict: same
#version 450
layout(vertices=3) out;
layout(location=0) out vec2 o[];
void main(){ o[gl_InvocationID]=vec2(gl_InvocationID); gl_TessLevelOuter[0]=1; gl_TessLevelOuter[1]=1; gl_TessLevelOuter[2]=1; gl_TessLevelOuter[3]=1; gl_TessLevelInner[0]=1; gl_TessLevelInner[1]=1;}
