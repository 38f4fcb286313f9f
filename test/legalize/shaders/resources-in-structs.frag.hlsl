// Resources in nested structs, in a static, as parameters and as return values, with an early return.
Texture2D albedo : register(t0);
Texture2D normals : register(t1);
SamplerState linearSampler : register(s2);

struct Combined { Texture2D image; SamplerState filter; };
struct Material { Combined maps[2]; float scale; };
static Material material;

Combined combine(Texture2D image, SamplerState filter) {
    Combined both;
    both.image = image;
    both.filter = filter;
    return both;
}

Combined pick(Material from, bool first) {
    if (first) return from.maps[0];
    return from.maps[1];
}

void replace(inout Combined both, Texture2D image) { both.image = image; }
float4 fetch(Combined both, float2 uv) { return both.image.Sample(both.filter, uv); }

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    material.maps[0] = combine(albedo, linearSampler);
    material.maps[1] = material.maps[0];
    material.scale = uv.x;
    replace(material.maps[1], normals);
    return fetch(pick(material, true), uv) - material.scale * fetch(pick(material, false), uv);
}
