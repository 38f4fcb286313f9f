// flags: --relax-float-ops
// at-least: 1 OpVectorTimesScalar+RelaxedPrecision
// at-least: 1 OpImageSampleImplicitLod+RelaxedPrecision
// at-least: 1 Sqrt+RelaxedPrecision
// none: OpFAdd+RelaxedPrecision OpIAdd+RelaxedPrecision OpDPdx+RelaxedPrecision
// module-none: OpVariable+RelaxedPrecision
// not-compared: the results may have less precision
#version 460
layout(binding = 0) uniform sampler2D image;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;
void main() {
    double wide = double(int(uv.x) + 1) + 0.5;
    result = texture(image, dFdx(uv)) * sqrt(float(wide));
}
