// An array of resources is copied, passed on, and indexed at run time.
Texture2D textures[4] : register(t0);
SamplerState filter : register(s4);
cbuffer Choice : register(b5) { uint which; };

float4 fetch(Texture2D images[4], uint index, float2 uv) { return images[index].Sample(filter, uv); }

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    Texture2D local[4] = textures;
    return fetch(local, which & 3, uv) + local[1].Sample(filter, uv);
}
