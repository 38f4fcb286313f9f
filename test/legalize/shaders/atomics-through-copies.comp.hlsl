// An image atomic needs the address of the image itself, here twice through one parameter, and a buffer is passed too.
// twice: OpImageTexelPointer
RWTexture2D<uint> counts : register(u0);
RWTexture2D<uint> maxima : register(u1);
RWStructuredBuffer<uint> results : register(u2);

void bump(RWTexture2D<uint> image, uint2 place) { InterlockedAdd(image[place], place.x + 1); }
void put(RWStructuredBuffer<uint> buffer, uint index) { buffer[index] = 3 * index; }

[numthreads(4, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
    RWTexture2D<uint> local = counts;
    bump(local, id.xy);
    local = maxima;
    bump(local, id.xy);
    put(results, id.x);
}
