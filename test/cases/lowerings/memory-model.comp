// Only the coherent member, the coherent image and the shared variable get scopes.
// flags: --upgrade-memory-model
// module-none: Coherent Volatile+OpMemberDecorate GLSL450
// at-least: 2 OpLoad+MakePointerVisible+NonPrivatePointer
// at-most: 3 OpLoad+MakePointerVisible
// at-least: 3 OpStore+MakePointerAvailable+NonPrivatePointer
// at-most: 3 OpStore+MakePointerAvailable
// at-least: 1 OpLoad+Volatile
// at-most: 1 OpLoad+Volatile
// at-least: 1 OpImageRead+MakeTexelVisible+NonPrivateTexel
// at-most: 1 OpImageRead+MakeTexelVisible
// at-least: 1 OpImageWrite+MakeTexelAvailable
// also: --upgrade-memory-model -O
// also: -O --upgrade-memory-model
#version 450
layout(binding = 0) buffer Data { uint plain; coherent uint seen[2]; volatile uint flag; coherent float whole; uint count; };
layout(binding = 1, r32ui) coherent uniform uimage2D coherent_image;
layout(binding = 2, r32ui) uniform uimage2D plain_image;
shared uint tile;
void main() {
    tile = plain;
    barrier();
    seen[1] = seen[0] + tile + flag;
    whole = 2.0;
    plain = imageLoad(coherent_image, ivec2(0)).x + imageLoad(plain_image, ivec2(0)).x;
    memoryBarrierBuffer();
    imageStore(coherent_image, ivec2(1), uvec4(atomicAdd(count, 1u)));
}
