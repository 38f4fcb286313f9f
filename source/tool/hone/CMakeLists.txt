add_executable(spirv-hone main.c)
target_compile_options(spirv-hone PRIVATE ${HONE_WARNINGS})
target_link_libraries(spirv-hone PRIVATE hone-core)
