# Writes the SPIR-V file MODULE to HEADER as a C array that is named after NAME.

string(MAKE_C_IDENTIFIER "${NAME}" array)
file(READ "${MODULE}" bytes HEX)
if(bytes MATCHES "^03022307")
    set(word "0x\\4\\3\\2\\1, ")
else()
    set(word "0x\\1\\2\\3\\4, ")
endif()
string(REGEX REPLACE "(..)(..)(..)(..)" "${word}" words "${bytes}")
string(REPEAT "0x........, " 7 seven_words)
string(REGEX REPLACE "(${seven_words}0x........,) " "\\1\n    " words "${words}")
string(STRIP "${words}" words)
file(WRITE "${HEADER}" "/* Generated from ${NAME} by spirv_hone_add_shaders(). */
#pragma once
#include <stdint.h>

static const uint32_t ${array}[] = {
    ${words}
};
")
