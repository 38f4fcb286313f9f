// Loops that only compute recurrences go, whatever their direction, stride, test and number of exits.
// fires: closed-form
// none: OpLoopMerge
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    uint n = src[t] & 255u, m = src[t + 4u] & 63u, k = src[t + 8u], a = 1u, b = 2u, c = 3u, i;
    int s = int(src[t + 12u] & 127u) - 64, down = 0;
    for (i = m; i < n; i += 3u) { a += k; b += a; }
    dst[o] = a ^ b ^ i;
    for (int j = 50; j >= s; j -= 7) down += j;
    dst[o + 1u] = uint(down);
    i = 0u;
    do { c += i * k; } while (++i < n);
    dst[o + 2u] = c;
    for (i = 0u; i != 2u * m; i += 2u) { if (i >= n) break; a -= 5u; }
    dst[o + 3u] = a + i;
    for (i = 0u; i < n && i < m; i++) b += 9u;
    dst[o + 4u] = b;
    uint total = 0u;
    for (uint x = 0u; x < n; x++)
        for (uint y = 0u; y < x; y++) total += k;
    dst[o + 5u] = total;
    uvec2 v = uvec2(k, n);
    for (i = 0u; i < m; i++) v += uvec2(k, 3u);
    dst[o + 6u] = v.x ^ v.y;
}
