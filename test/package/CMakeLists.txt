# These build other projects against this one, which a sanitized or cross-compiled library does not allow.
if(NOT SPIRV_HONE_INSTALL OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR CMAKE_C_FLAGS MATCHES "-fsanitize")
    hone_skip_test(packages "they are tested on Linux, in a build with install rules and no sanitizer")
    return()
endif()
hone_add_python_test(packages test_packages.py ARGS Installed Packages Tuning NEEDS glslang spirv-tools c++)
hone_add_python_test(fetch-content test_packages.py ARGS Fetched NEEDS glslang spirv-tools)
