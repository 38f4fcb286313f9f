// The release publishes only the second store, so the first does not stand in for it.
// target: vulkan1.3
// not-run: it writes through an address that the checker does not make
// trap:
// at-least: 1 OpStore+NonPrivatePointer
#version 460
#pragma use_vulkan_memory_model
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer R { uint v; };
layout(binding = 0) buffer O { uint flag; R r; };
void main() {
  R a = r; a.v = 1u;
  nonprivate R b = a; b.v = 1u;
  atomicStore(flag, 1u, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsRelease | gl_SemanticsMakeAvailable);
}
