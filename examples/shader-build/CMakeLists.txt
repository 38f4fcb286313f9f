# A project with a shader build step. It uses an installed spirv-hone, or fetches it:
#
#     cmake -B build -DCMAKE_PREFIX_PATH=<where spirv-hone is installed>
#     cmake -B build -DSPIRV_HONE_GIT_URL=<a clone of spirv-hone>

cmake_minimum_required(VERSION 3.21)
project(shader-build LANGUAGES C)

if(SPIRV_HONE_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(spirv-hone GIT_REPOSITORY ${SPIRV_HONE_GIT_URL} GIT_TAG origin/HEAD)
    FetchContent_MakeAvailable(spirv-hone)
else()
    find_package(spirv-hone 1.0 REQUIRED)
endif()

spirv_hone_add_shaders(shaders SOURCES tint.frag INCLUDE_DIRECTORIES include TARGET_ENV vulkan1.2 EMBED)

add_executable(shader-build main.c)
target_link_libraries(shader-build PRIVATE shaders spirv-hone::spirv-hone)
