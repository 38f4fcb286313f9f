cmake_minimum_required(VERSION 3.20)
project(spirv-hone VERSION 1.0.0 LANGUAGES C)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(HONE_WARNINGS -Wall -Wextra -Wconversion -Werror)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS source/support/*.c source/grammar/*.c source/ir/*.c
     source/binary/*.c source/analysis/*.c source/reduce/*.c source/pass/*.c source/api/*.c)
add_library(hone-core STATIC ${library_sources})
target_include_directories(hone-core PUBLIC include source)
target_compile_options(hone-core PRIVATE ${HONE_WARNINGS})
target_link_libraries(hone-core PUBLIC m)

file(GLOB parts CONFIGURE_DEPENDS source/tool/*/CMakeLists.txt source/compat/CMakeLists.txt test/CMakeLists.txt)
enable_testing()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
foreach(part IN LISTS parts)
    get_filename_component(folder ${part} DIRECTORY)
    add_subdirectory(${folder})
endforeach()
