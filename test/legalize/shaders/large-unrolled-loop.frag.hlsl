// The offsets are only constant once both loops are unrolled, which no cost model would do.
// holds: ConstOffset
// lacks: OpLoopMerge
Texture2D source : register(t0);
SamplerState filter : register(s1);

float4 tap(Texture2D image, float2 uv, int2 offset) {
    float4 colour = image.SampleLevel(filter, uv, 0, offset);
    return colour * colour * 0.25 + colour.wzyx * uv.xyxy;
}

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 sum = 0;
    [unroll] for (int y = -7; y <= 7; y++)
        [unroll] for (int x = -7; x <= 7; x++) sum += tap(source, uv, int2(x, y));
    return sum;
}
