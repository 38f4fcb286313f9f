// A vector that may only be loaded, stored and converted is not taken apart, although one lane is read.
// trap:
// none: OpUndef
// at-least: 2 OpCompositeExtract
#version 460
#extension GL_EXT_shader_16bit_storage : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) buffer Data { f16vec4 halves; u16vec4 shorts; float wide; uint word; };

void main() {
    wide = vec4(halves).y;
    word = (uvec4(shorts) + 1u).z;
}
