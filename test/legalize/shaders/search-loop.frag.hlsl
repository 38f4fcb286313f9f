// A resource is chosen after a loop, by where that loop stopped, and another is only assigned on one path.
// peer-fails:
// lacks: OpLoopMerge
Texture2D first : register(t0);
Texture2D second : register(t1);
SamplerState filter : register(s2);

Texture2D find(int wanted) {
    Texture2D all[2];
    all[0] = first;
    all[1] = second;
    for (int i = 0; i < 2; i++)
        if (i == wanted) return all[i];
    return first;
}

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    Texture2D found = find(1), maybe;
    float4 sum = found.Sample(filter, uv);
    if (uv.x > 0) maybe = first;
    if (uv.x > 1) sum += maybe.SampleLevel(filter, uv, 0);
    return sum;
}
