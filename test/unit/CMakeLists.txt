file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
find_package(Threads)
hone_add_c_test(unit SOURCES ${sources} LIBRARIES Threads::Threads NEEDS cmocka spirv-tools-library recent-spirv-tools)
