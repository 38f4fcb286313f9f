// Lane 3 is not active, so the swizzles read zero from it. The words are by operation, and then by lane.
// flags/test_lowerings.py runs the output.
// flags: --amd-ext-to-khr
// none: SwizzleInvocationsAMD SwizzleInvocationsMaskedAMD WriteInvocationAMD MbcntAMD OpGroupIAddNonUniformAMD OpGroupUMax
// module-none: OpExtension OpCapability+Groups
// not-run: the device lacks SPV_AMD_shader_ballot
#version 450
#extension GL_AMD_shader_ballot : require
#extension GL_ARB_gpu_shader_int64 : require
layout(local_size_x = 4) in;
layout(binding = 0) buffer Data { uint quad[4], masked[4], written[4], counted[4], summed[4], greatest[4]; };
void main() {
    uint lane = gl_LocalInvocationIndex, value = 10u + lane;
    greatest[lane] = maxInvocationsAMD(value);
    if (lane == 3u) return;
    quad[lane] = swizzleInvocationsAMD(value, uvec4(1, 3, 0, 2));
    masked[lane] = swizzleInvocationsMaskedAMD(value, uvec3(31, 0, 1));
    written[lane] = writeInvocationAMD(value, 7u, 1u);
    counted[lane] = mbcntAMD(5ul);
    summed[lane] = addInvocationsNonUniformAMD(value);
}
