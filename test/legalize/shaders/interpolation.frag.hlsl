// glslang interpolates values, and Vulkan only inputs.
// holds: InterpolateAtCentroid InterpolateAtSample InterpolateAtOffset
// peer-fails:
struct Inputs { float4 colour : COLOR0; float2 uv : TEXCOORD0; };

float2 centred(float2 value) { return EvaluateAttributeAtCentroid(value); }

float4 main(Inputs inputs) : SV_Target {
    float2 swizzled = EvaluateAttributeAtSample(inputs.colour.zx, 0);
    float lane = EvaluateAttributeSnapped(inputs.colour.y, int2(1, 1));
    return float4(centred(inputs.uv) + swizzled, lane, 1);
}
