// Types that passes cannot compute with, mixed with ordinary ones.
// target: vulkan1.3
#version 450
#pragma use_vulkan_memory_model
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_NV_cooperative_vector : require
#extension GL_EXT_bfloat16 : require
#extension GL_EXT_long_vector : require
layout(local_size_x = 32) in;
layout(binding = 0) buffer Data { vec4 four; float numbers[]; };
layout(constant_id = 0) const int SIZE = 16;
#define Tile coopmat<float, gl_ScopeSubgroup, SIZE, 16, gl_MatrixUseAccumulator>

void main() {
    Tile tile = Tile(0.0), other;
    coopMatLoad(other, numbers, 0, 16, gl_CooperativeMatrixLayoutRowMajor);
    for (int i = 0; i < 2; i++) tile = tile + other * 1.0;
    tile[1] = tile[tile.length() - 1];
    coopMatStore(-tile, numbers, 0, 16, gl_CooperativeMatrixLayoutRowMajor);

    coopvecNV<float, 5> five = coopvecNV<float, 5>(four.x);
    five = max(five * 2.0, coopvecNV<float, 5>(1.0));
    vector<float, 20> twenty = vector<float, 20>(four.y);
    twenty[17] = five[2];
    bf16vec2 brain = bf16vec2(four.zw);
    four = vec4(vec2(brain.yx), dot(twenty, twenty + twenty), float(bfloat16_t(1.5)));
}
