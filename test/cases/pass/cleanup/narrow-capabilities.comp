// Once the arithmetic is dead, the halves and bytes are only loaded, converted and stored. The shorts are added.
// flags: -O --trim-capabilities
// fires: trim-capabilities
// module-none: OpCapability+Float16 OpCapability+Int8 OpCapability+StoragePushConstant16
// module-at-least: 1 OpCapability+Int16
// module-at-least: 1 OpCapability+StorageBuffer16BitAccess
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_shader_8bit_storage : require
layout(binding = 0) buffer Data { f16vec2 halves; vec2 floats; uint word; uint16_t shorts[2]; uint8_t byte; };
layout(push_constant) uniform Push { float16_t unread; };
void main() {
    float16_t dead = unread * halves.x;
    uint8_t also_dead = byte * byte;
    floats = vec2(halves);
    word = uint(byte);
    shorts[0] += shorts[1];
}
