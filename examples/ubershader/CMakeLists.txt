# Builds on its own against an installed spirv-hone, and as part of the project's tests.
cmake_minimum_required(VERSION 3.21)
project(ubershader LANGUAGES C)

if(PROJECT_IS_TOP_LEVEL)
    find_package(spirv-hone REQUIRED)
    find_package(Vulkan REQUIRED)
elseif(NOT Vulkan_FOUND OR NOT SPIRV_HONE_GLSLANG)
    return()
endif()

spirv_hone_add_shaders(ubershader-shaders SOURCES filter.comp EMBED)
add_executable(ubershader main.c device.c)
target_compile_options(ubershader PRIVATE ${HONE_WARNINGS})
target_link_libraries(ubershader PRIVATE ubershader-shaders spirv-hone::spirv-hone Vulkan::Vulkan)
