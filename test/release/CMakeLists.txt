# What users of release 1.0.0 rely on. The files in 1.0.0/ are as they were released, and never change.
add_executable(release-client client.c)
target_compile_options(release-client PRIVATE ${HONE_WARNINGS})
target_link_libraries(release-client PRIVATE hone-shared)

hone_add_python_test(release test_release.py NEEDS glslang recent-spirv-tools)
