// Nothing asks for these loops to be unrolled, but they choose resources and offsets by their counters.
// peer-fails:
Texture2D first : register(t0);
Texture2D second : register(t1);
SamplerState filter : register(s2);

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 sum = 0;
    for (int i = 0; i < 40; i++) {
        Texture2D image = first;
        if (i % 3 == 1) image = second;
        sum += image.SampleLevel(filter, uv * i, 0);
    }
    for (int j = 0; j < 48; j++) sum += first.SampleLevel(filter, uv, 0, int2(j % 8, j / 8));
    return sum;
}
