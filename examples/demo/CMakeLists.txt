# `cmake --build build --target demo` optimizes the shader here, and shows it before and after.
set(show ${CMAKE_COMMAND} -DHONE=$<TARGET_FILE:spirv-hone> -DINPUT=${CMAKE_CURRENT_SOURCE_DIR}/blur.frag.spv
         -DOUTPUT=${PROJECT_BINARY_DIR}/blur.optimized.spv -P ${CMAKE_CURRENT_SOURCE_DIR}/show.cmake)
add_custom_target(demo COMMAND ${show} DEPENDS spirv-hone USES_TERMINAL VERBATIM)

if(SPIRV_HONE_BUILD_TESTS)
    add_test(NAME demo COMMAND ${show})
    set_tests_properties(demo PROPERTIES PASS_REGULAR_EXPRESSION "Before.*OpFunctionCall.*After.*OpReturn.*bytes")
endif()
