// Each turn of the loop interpolates another input, through one variable.
// peer-fails:
// twice: InterpolateAtCentroid
float4 main(float4 layers[2] : TEXCOORD0) : SV_Target {
    float4 sum = 0;
    [unroll] for (int i = 0; i < 2; i++) sum += EvaluateAttributeAtCentroid(layers[i]);
    return sum;
}
