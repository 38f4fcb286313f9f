// Matrices whose shapes become equal share one type, as SPIR-V demands.
// not-run: a device offers only a few shapes of cooperative matrix
// target: vulkan1.3
// flags: --specialize 0=8 --specialize 1=8
// module-at-most: 1 OpTypeCooperativeMatrixKHR
// flags: --freeze-spec-const
// module-at-most: 1 OpTypeCooperativeMatrixKHR
// flags: -O --specialize 0=8 --specialize 1=32
// trap:
// module-at-least: 3 OpTypeCooperativeMatrixKHR
#version 450
#pragma use_vulkan_memory_model
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 32) in;
layout(constant_id = 0) const uint M = 8;
layout(constant_id = 1) const uint N = 8;
layout(binding = 0) buffer Data { float values[]; };

#define MATRIX(rows, columns) coopmat<float, gl_ScopeSubgroup, rows, columns, gl_MatrixUseAccumulator>

void save_wide(MATRIX(M, N) m) { coopMatStore(m, values, 0, 64, gl_CooperativeMatrixLayoutRowMajor); }
void save_tall(MATRIX(N, M) m) { coopMatStore(m, values, 4096, 64, gl_CooperativeMatrixLayoutRowMajor); }

void main() {
    save_wide(MATRIX(M, N)(1.0));
    save_tall(MATRIX(N, M)(2.0));
    coopMatStore(MATRIX(8, 8)(3.0), values, 8192, 64, gl_CooperativeMatrixLayoutRowMajor);
}
