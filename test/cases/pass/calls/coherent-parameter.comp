// Once the parameter is gone, the image behind it is coherent.
// fires: inline
// none: OpFunctionCall
// module-at-least: 1 OpVariable+Coherent
#version 450
#extension GL_EXT_shader_image_load_formatted : require
layout(local_size_x = 1) in;
layout(binding = 0) uniform uimage2D flags;
layout(binding = 1) buffer Out { uint seen; };
uint peek(coherent uimage2D image) { return imageLoad(image, ivec2(0)).x; }
void main() { seen = peek(flags); }
