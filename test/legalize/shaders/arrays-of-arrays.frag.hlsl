// Vulkan has no arrays of arrays of descriptors.
Texture2D grid[2][3] : register(t0);
SamplerState filter : register(s6);
cbuffer Choice : register(b7) { uint row; };

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    Texture2D chosen = grid[row & 1][2], fixed = grid[1][0];
    return chosen.Sample(filter, uv) - fixed.Sample(filter, uv);
}
