# The loop analyses are held against brute force by a program of their own, which needs no SPIRV-Tools.
file(GLOB loop_sources CONFIGURE_DEPENDS analysis/loop/*.c)
hone_add_c_test(loop-analyses SOURCES ${loop_sources} NEEDS cmocka)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM sources ${loop_sources})
find_package(Threads)
hone_add_c_test(unit SOURCES ${sources} LIBRARIES Threads::Threads NEEDS cmocka spirv-tools-library recent-spirv-tools)
