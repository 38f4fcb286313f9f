hone_add_python_test(random-programs run.py ARGS --seeds 0:40 NEEDS glslang recent-spirv-tools device)

# Link-time optimization leaves no calls for --wrap to catch.
if(TARGET external::spirv-tools AND CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT HONE_USES_LTO)
    add_executable(first-passes first_passes.c ../common/module_files.c)
    target_compile_options(first-passes PRIVATE ${HONE_WARNINGS})
    target_include_directories(first-passes PRIVATE ..)
    target_link_libraries(first-passes PRIVATE hone-core external::spirv-tools)
    target_link_options(first-passes PRIVATE LINKER:--wrap=run_function_pass,--wrap=run_module_pass)
endif()
