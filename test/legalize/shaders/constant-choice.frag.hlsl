// A resource is chosen by a constant condition, a constant switch, and in a loop that must be unrolled.
// holds: ConstOffset
Texture2D first : register(t0);
Texture2D second : register(t1);
Texture2D third : register(t2);
SamplerState filter : register(s3);
static const int QUALITY = 2;

Texture2D byNumber(int number) {
    switch (number) {
    case 0: return first;
    case 1: return second;
    default: return third;
    }
}

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    int quality = QUALITY;
    Texture2D chosen;
    if (quality > 1) chosen = second; else chosen = first;
    float4 sum = chosen.Sample(filter, uv);

    Texture2D layers[3];
    [unroll] for (int i = 0; i < 3; i++) layers[i] = byNumber(2 - i);
    [unroll] for (int j = 0; j < 3; j++) sum += (j + 1) * layers[j].Sample(filter, uv, int2(j - 1, 1));
    [unroll] for (int k = 0; k < 2; k++) sum += first.SampleGrad(filter, uv, uv, uv, int2(k, -k));
    return sum;
}
