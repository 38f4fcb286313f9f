// Subgroup operations and barriers in loops that invocations leave at different times, narrow counters that wrap, a
// division in a loop that may not run, and stores that meet earlier loads: every loop pass gives the same results.
// also: -Os
// also: --loop-invariant-code-motion
// also: --loop-peeling
// also: --loop-unswitch
// also: --loop-unroll-partial=3
// also: --loop-fusion=200
// also: --loop-fission=1
// also: -O --loop-peeling --loop-unroll-partial=2 --loop-fission=1 --loop-fusion=200 -O
// trap:
#version 460
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 8) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };
layout(constant_id=0) const uint K=3;
shared uint sh[8];
void main(){ uint t=gl_LocalInvocationIndex,o=t*128, n=src[t]&7u, x=src[t+8], a=0,b=0;
 for(uint i=0;i<n;i++){ a+=i; } dst[o]=subgroupAdd(a);
 for(uint i=0;;i++){ if(i==n){ dst[o+1]=subgroupAdd(1u); break; } }
 for(uint i=0;i<n;i++){ b=subgroupAdd(1u); } dst[o+2]=b;
 [[unroll]] for(uint i=0;i<4;i++){ if(i==(t&3u)){ dst[o+3]=subgroupAdd(t); break; } }
 [[unroll]] for(uint i=0;i<4;i++){ if(((x>>i)&1u)==0) continue; dst[o+4]+=subgroupAdd(t); }
 for(uint i=0;i<K;i++){ sh[t]=x+i; barrier(); dst[o+5]+=sh[0]; barrier(); }
 uint c=0; for(uint8_t i=uint8_t(x); i!=uint8_t(n); i+=uint8_t(3)) c+=uint(i); dst[o+6]=c;
 c=0; uint64_t w=0; for(int8_t i=int8_t(x); i<int8_t(n); i-=int8_t(2)){ w+=c; c+=x; } dst[o+7]=c; dst[o+8]=uint(w>>32);
 c=0; a=0; for(uint16_t i=uint16_t(x&255u); i<=uint16_t(300); i+=uint16_t(n+1)){ a+=c; c+=7; } dst[o+9]=a;
 for(uint i=0;i<n;i++) dst[o+10]+=x/n;
 for(uint i=0;i<n;i++) dst[o+16+i]=dst[o+19]+1;
 for(uint i=0;i<n;i++) dst[o+32+i]=dst[o+17+i]+x;
 for(uint i=0;i<n;i++){ dst[o+48+i]=dst[o+63+i]+1; dst[o+64+i]=dst[o+49+i]*3+x; }
 for(uint i=0;i<8;i++) dst[o+80+((i*0x80000001u)&15u)]=dst[o+82]+i;
 a=1;b=2; for(uint i=0;i<n;i++){ uint s=a; a=b; b=s; if(i+1==n) dst[o+11]=a; if(i==0) dst[o+12]=b; } dst[o+13]=a*4+b;
 uint j=x; do { j++; if(j==0) break; } while(j<x+3); dst[o+14]=j;
 int k=int(x|0x7ffffff8u); c=0; for(;k>0;k++) c+=2; dst[o+15]=c;
}
