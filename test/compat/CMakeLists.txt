if(NOT TARGET spirv-hone::compat)
    hone_skip_test(compat "spirv-hone::compat is not built")
    return()
endif()

# Like any client, it links the stand-in and includes nothing of ours.
hone_missing(reason cmocka)
if(NOT reason)
    add_executable(test-compat-client client.cpp)
    target_compile_options(test-compat-client PRIVATE ${HONE_WARNINGS})
    target_link_libraries(test-compat-client PRIVATE spirv-hone::compat external::cmocka)
endif()
hone_add_test(compat-client COMMAND test-compat-client NEEDS cmocka)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_C_FLAGS MATCHES "sanitize")
    hone_add_python_test(compat-real-clients test_real_clients.py ARGS --library $<TARGET_FILE:spirv-hone::compat>
                         NEEDS glslang recent-spirv-tools device)
else()
    hone_skip_test(compat-real-clients "it preloads the library, which takes Linux and a build without sanitizers")
endif()
