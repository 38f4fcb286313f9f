# `cmake --build build --target demo` optimizes the shader here, and shows it before and after.
add_custom_target(demo COMMAND spirv-hone -O --print-all --remarks --stats blur.frag.spv
                               -o ${PROJECT_BINARY_DIR}/blur.optimized.spv
                  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} USES_TERMINAL VERBATIM)
