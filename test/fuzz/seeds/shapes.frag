// Vectors, matrices, structs, textures and a discard.
#version 450
struct Light { vec3 way; float gain[2]; };
layout(binding = 0) uniform Scene { mat3 turn; Light lights[2]; };
layout(binding = 1) uniform texture2D picture;
layout(binding = 2) uniform sampler filtering;
layout(location = 0) in vec2 place;
layout(location = 0) out mediump vec4 color;

float shade(Light light, vec3 normal) {
    if (light.gain[0] < 0.0) discard;
    return max(dot(normalize(light.way), normal), 0.0) * light.gain[1];
}

void main() {
    vec4 texel = texture(sampler2D(picture, filtering), place);
    Light light = lights[int(texel.a)];
    light.way.xz = (transpose(turn) * texel.zyx).xy * 2.0;
    float whole, part = modf(dFdx(place.x), whole);
    if (part > 0.5) texel.yw = unpackHalf2x16(floatBitsToUint(whole));
    color = mix(texel, vec4(shade(light, vec3(0, 1, 0))), lessThan(texel, vec4(part)));
}
