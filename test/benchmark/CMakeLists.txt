# `cmake --build build --target benchmark` measures -O on the corpus. run.py --help tells the rest.

hone_add_python_test(large-shaders large_shaders.py NEEDS glslang spirv-tools)

hone_missing(reason spirv-tools-library recent-spirv-tools python)
if(reason)
    hone_skip_test(benchmark-report "${reason}")
    return()
endif()

add_executable(measure-libraries measure_libraries.c ../common/module_files.c)
target_include_directories(measure-libraries PRIVATE ..)
target_link_libraries(measure-libraries PRIVATE spirv-hone::spirv-hone external::spirv-opt m)
add_executable(measure-process measure_process.c)
target_compile_options(measure-libraries PRIVATE ${HONE_WARNINGS})
target_compile_options(measure-process PRIVATE ${HONE_WARNINGS})

add_custom_target(benchmark USES_TERMINAL VERBATIM DEPENDS spirv-hone measure-libraries measure-process
                  COMMAND ${CMAKE_COMMAND} -E env HONE_CORPUS=${HONE_CORPUS} ${Python3_EXECUTABLE}
                          ${CMAKE_CURRENT_SOURCE_DIR}/run.py --bin $<TARGET_FILE_DIR:spirv-hone>)
hone_add_python_test(benchmark-report test_report.py)
