// In a continue construct, a merge block that nothing reaches still branches on. It is no way into the next one.
// trap:
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint n, key, total; };
uint advance() {
    if (key >= 7u) {
        switch (total & 3u) {
        case 1u: key += 3u;
        default: return 8u;
        }
    } else {
        total += 5u;
    }
    return total;
}
void main() {
    for (uint i = 0u; i < (n & 3u); i++, advance()) {}
}
