set(needs glslang-library spirv-tools-library recent-spirv-tools)
hone_missing(reason ${needs})
if(NOT reason)
    # The scripts load this module and the shared library with ctypes.
    add_library(random-native MODULE native.c)
    set_target_properties(random-native PROPERTIES PREFIX "" SUFFIX .so
                          LIBRARY_OUTPUT_DIRECTORY $<TARGET_FILE_DIR:spirv-hone>)
    target_compile_options(random-native PRIVATE ${HONE_WARNINGS})
    target_include_directories(random-native PRIVATE .. ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/source)
    target_link_libraries(random-native PRIVATE hone-interpreter external::glslang external::spirv-opt)
    add_dependencies(random-native hone-shared)
endif()

hone_add_python_test(random-programs run.py ARGS --seeds 0:2000 --coverage NEEDS ${needs})
hone_add_python_test(random-programs-on-driver on_driver.py NEEDS ${needs} device)
