# `cmake --build build --target demo` optimizes the shader here, and tells what became of its loops.
string(REPLACE ";" "$<SEMICOLON>" peer_prefixes "${CMAKE_PREFIX_PATH}")
set(show ${CMAKE_COMMAND} -DHONE=$<TARGET_FILE:spirv-hone> -DFOLDER=${PROJECT_BINARY_DIR} -DPREFIXES=${peer_prefixes}
         -P ${CMAKE_CURRENT_SOURCE_DIR}/show.cmake)
add_custom_target(demo COMMAND ${show} DEPENDS spirv-hone USES_TERMINAL VERBATIM)

# The README shows these figures.
if(SPIRV_HONE_BUILD_TESTS AND NOT CMAKE_CROSSCOMPILING)
    add_test(NAME demo COMMAND ${show})
    set_tests_properties(demo PROPERTIES PASS_REGULAR_EXPRESSION "closed forms.*input +2 +79\n.*spirv-hone -O +0 +23\n")
endif()
