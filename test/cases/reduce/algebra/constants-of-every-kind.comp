// Geometry, matrices, packing, halves and two-part results are evaluated. Variables keep glslang from doing so.
// fires: folding shapes
// none: OpExtInst OpFMul OpFAdd OpFConvert OpMatrixTimesVector OpMatrixTimesMatrix OpOuterProduct OpTranspose OpDot
// none: OpIAddCarry OpUMulExtended OpSMulExtended OpConvertFToU OpConvertFToS OpConvertUToF OpBitFieldInsert OpFMod
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) restrict readonly buffer Src { uint src[256]; };
layout(set = 0, binding = 1) restrict buffer Dst { uint dst[1024]; };

void main() {
    uint t = gl_LocalInvocationIndex, o = t << 8;
    vec3 u = vec3(3.0, 0.0, 4.0), n = vec3(0.0, 0.6, -0.8);
    mat3 m = mat3(2.0, 1.0, 0.0, 0.0, 4.0, 1.0, 1.0, 0.0, 8.0);
    mat2x3 tall = outerProduct(u, vec2(1.0, -2.0));
    vec3 sum = cross(u, n) + reflect(u, n) + refract(normalize(u), n, 0.5) + faceforward(u, u, n) + inverse(m) * u;
    sum += (u * transpose(m)) + (m * tall)[1] + vec3(length(u), distance(u, n), determinant(m));
    sum += smoothstep(0.0, 8.0, u) + mix(u, n, 0.25) + mod(-u, 2.5) + pow(u + 1.0, n) + sin(n) + atan(n, u + 1.0);
    ivec3 scaled = ivec3(round(sum * 16.0));
    dst[o] = uint(scaled.x); dst[o + 1u] = uint(scaled.y); dst[o + 2u] = uint(scaled.z);
    dst[o + 3u] = packHalf2x16(u.xz) ^ packUnorm4x8(vec4(n, 1.0)) ^ packSnorm2x16(n.yz);
    uint word = 0xc2003c80u, carry, high, low;
    dst[o + 4u] = uint(dot(unpackHalf2x16(word), vec2(8.0, -1.0)) + unpackSnorm4x8(word).x + unpackUnorm2x16(word).y);
    dst[o + 5u] = uaddCarry(word, word, carry) + carry + bitfieldInsert(word, 5u, 4, 3);
    umulExtended(word, word, high, low);
    int signed_high, signed_low, exponent;
    imulExtended(int(word), 77, signed_high, signed_low);
    dst[o + 6u] = high ^ low ^ uint(signed_high);
    float16_t h = float16_t(u.x) * 0.1hf + 100.0hf;
    dst[o + 7u] = floatBitsToUint(float(h)) ^ floatBitsToUint(ldexp(frexp(u.x, exponent), exponent + 1));
    uint64_t big = 0x8000008000000001ul;
    dst[o + 8u] = floatBitsToUint(float(big)) ^ unpackDouble2x32(double(u.x) / 7.0lf).x;
}
