set(check ${PROJECT_SOURCE_DIR}/source/tool/check)
hone_add_c_test(tune-decisions NEEDS cmocka SOURCES test_decisions.c ${check}/quantile.c ${check}/tune/statistics.c
                ${check}/tune/subjects.c)

hone_missing(reason layer device)
if(NOT reason)
    add_executable(test-tune-client client.c ../layer/session.c)
    target_compile_options(test-tune-client PRIVATE ${HONE_WARNINGS})
    target_include_directories(test-tune-client PRIVATE ..)
    target_link_libraries(test-tune-client PRIVATE hone-platform Vulkan::Vulkan)
endif()
hone_add_python_test(tune-timing test_timing.py NEEDS layer device glslang)
hone_add_python_test(tune test_tune.py NEEDS layer device glslang)
