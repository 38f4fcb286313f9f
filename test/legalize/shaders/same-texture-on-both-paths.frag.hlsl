// Each path computes the same index from a push constant, and loads the same texture.
// peer-fails:
Texture2D textures[4]; SamplerState point_sampler;
[[vk::push_constant]] cbuffer Push { uint chosen; };
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    Texture2D t;
    float4 bias;
    if (uv.x > 0.5) { t = textures[chosen & 3]; bias = t.SampleLevel(point_sampler, uv.yx, 0); }
    else { bias = 0.25; t = textures[chosen & 3]; }
    return t.SampleLevel(point_sampler, uv, 0) + bias;
}
