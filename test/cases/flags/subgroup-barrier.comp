// No instruction here needs the subgroup capability, but Vulkan does for the barrier's scope.
// flags: --trim-capabilities
// module-at-least: 1 OpCapability+GroupNonUniform
// not-run: no code changes
#version 460
#extension GL_KHR_shader_subgroup_basic : require
void main() { subgroupMemoryBarrier(); }
