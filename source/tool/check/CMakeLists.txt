# The checker keeps the driver in child processes, so it needs POSIX as well as the Vulkan loader.
find_package(Vulkan 1.3 QUIET)
if(NOT Vulkan_FOUND OR NOT UNIX)
    message(STATUS "spirv-hone-check is not built: it needs a POSIX system and the Vulkan loader")
    return()
endif()

file(GLOB_RECURSE check_sources CONFIGURE_DEPENDS *.c)
add_executable(spirv-hone-check ${check_sources})
# The tuner finds the layer from its own place.
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_DATADIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_BINDIR} OUTPUT_VARIABLE path_to_data)
set_source_files_properties(tune/launch.c PROPERTIES COMPILE_DEFINITIONS HONE_PATH_TO_DATA="${path_to_data}")
target_compile_definitions(spirv-hone-check PRIVATE _DEFAULT_SOURCE _DARWIN_C_SOURCE)
target_compile_options(spirv-hone-check PRIVATE ${HONE_WARNINGS})
target_link_libraries(spirv-hone-check PRIVATE hone-core hone-platform Vulkan::Vulkan)
