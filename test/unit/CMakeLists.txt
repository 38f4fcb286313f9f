# The loop analyses are held against brute force by a program of their own, which needs no SPIRV-Tools. An emulator
# gets one case in 251.
file(GLOB loop_sources CONFIGURE_DEPENDS analysis/loop/*.c)
if(CMAKE_CROSSCOMPILING)
    set(stride 251)
endif()
hone_add_c_test(loop-analyses SOURCES ${loop_sources} ARGS ${stride} NEEDS cmocka)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/(analysis/loop|unit/tools)/[^/]*$")
find_package(Threads)

# SPIRV-Tools is not to be had for every processor, so a cross build borrows that of a native one.
if(CMAKE_CROSSCOMPILING)
    set(HONE_TOOLS_SERVER "" CACHE FILEPATH "The program tools-server of a native build")
    hone_provides(tools-server HONE_TOOLS_SERVER "HONE_TOOLS_SERVER is not set")
    set_source_files_properties(tools/client.c PROPERTIES COMPILE_DEFINITIONS
                                "_POSIX_C_SOURCE=200809L;HONE_TOOLS_SERVER=\"${HONE_TOOLS_SERVER}\"")
    hone_add_c_test(unit SOURCES ${sources} tools/client.c LIBRARIES Threads::Threads ARGS --quick
                    NEEDS cmocka tools-server)
    hone_add_test(unit-slow COMMAND test-unit "slow: *" NEEDS cmocka tools-server)
    return()
endif()

hone_add_c_test(unit SOURCES ${sources} tools/library.c LIBRARIES Threads::Threads
                NEEDS cmocka spirv-tools-library recent-spirv-tools)
if(TARGET test-unit)
    add_executable(tools-server tools/server.c tools/library.c)
    target_compile_options(tools-server PRIVATE ${HONE_WARNINGS})
    target_include_directories(tools-server PRIVATE ..)
    target_link_libraries(tools-server PRIVATE external::spirv-tools)
endif()
