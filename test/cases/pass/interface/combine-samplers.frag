// The listed bindings are combined, arrays too. A fetch and a foreign sampler get the image from the pair.
// flags: --convert-to-sampled-image=0:0 --convert-to-sampled-image=0:1
// module-none: OpName+"own" OpName+"owns"
// module-at-least: 1 OpName+"unlisted_sampler"
// at-least: 2 OpImage
// at-most: 2 OpSampledImage
// flags: --convert-to-sampled-image=0:2
// says: the sampler at set 0, binding 2 stays a variable of its own
// at-most: 3 OpSampledImage
// flags: --convert-to-sampled-image=0:3
// trap:
// says: the image at set 0, binding 3 stays a variable of its own
// not-compared: the descriptors change
#version 450
#extension GL_EXT_samplerless_texture_functions : require
layout(binding = 0) uniform texture2D image;
layout(binding = 0) uniform sampler own;
layout(binding = 1) uniform texture2D images[2];
layout(binding = 1) uniform sampler owns[2];
layout(binding = 2) uniform texture2D unlisted;
layout(binding = 2) uniform sampler unlisted_sampler;
layout(binding = 3, rgba8) uniform readonly image2D storage;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;
void main() {
    colour = texture(sampler2D(image, own), uv) + texelFetch(image, ivec2(1), 0) +
             texture(sampler2D(image, unlisted_sampler), uv) + texture(sampler2D(images[1], owns[1]), uv) +
             texture(sampler2D(unlisted, unlisted_sampler), uv) + imageLoad(storage, ivec2(2));
}
