// Without a pointee, the stride of a cooperative matrix counts bytes: 3 vectors become 48.
// flags: --convert-to-untyped
// module-at-least: 1 OpConstant+48
// at-least: 1 OpIMul
// module-at-least: 1 OpUntypedVariableKHR
// not-run: the checker does not reflect untyped variables
#version 460
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer Data { uvec4 rows[]; };
void main() {
    coopmat<float, gl_ScopeSubgroup, 8, 8, gl_MatrixUseAccumulator> m;
    coopMatLoad(m, rows, 0, 3, gl_CooperativeMatrixLayoutRowMajor);
    coopMatStore(m, rows, 64, rows[0].x, gl_CooperativeMatrixLayoutRowMajor);
}
