// Counted loops over local, shared and buffer arrays.
#version 450
layout(local_size_x = 4) in;
layout(binding = 0) buffer Data { int n; int a[16]; int b[16]; };
shared int tile[4];

void main() {
    int local[4] = int[](1, 2, 4, 8), sum = 0;
    for (int i = 0; i < 4; i++) local[i] += a[i] * n;
    for (int i = 0; i < 16; i++) a[i] = i == 0 ? sum : b[i] + 1;
    for (int i = 0; i < 16; i++) b[i] = a[i] - local[i & 3];
    tile[gl_LocalInvocationIndex] = n;
    barrier();
    for (int i = n; i > 0; i -= 2)
        for (int j = 0; j < 3; j++)
            if (gl_WorkGroupID.x > 1) sum += tile[j] * i;
    atomicAdd(n, sum);
}
