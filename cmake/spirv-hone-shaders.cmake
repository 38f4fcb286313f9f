# spirv_hone_add_shaders(target SOURCES files... [EMBED] [FLAGS flags...] [TARGET_ENV env]
#                        [INCLUDE_DIRECTORIES folders...] [GLSLANG_FLAGS flags...] [OUTPUT_DIRECTORY folder])
#
# Compiles GLSL with glslang and optimizes it whenever a source, or a file that it includes, changes.
# `target` is a new library target, built by default. A source blur.comp gives blur.comp.spv, and with EMBED also
# blur.comp.h, which defines `static const uint32_t blur_comp[]` for whoever links `target`.

cmake_policy(VERSION 3.21)

function(spirv_hone_add_shaders target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "EMBED" "TARGET_ENV;OUTPUT_DIRECTORY"
                          "SOURCES;FLAGS;INCLUDE_DIRECTORIES;GLSLANG_FLAGS")
    if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
        message(FATAL_ERROR "spirv_hone_add_shaders(${target}): the shaders must follow SOURCES")
    endif()
    find_program(SPIRV_HONE_GLSLANG NAMES glslang glslangValidator NAMES_PER_DIR HINTS $ENV{VULKAN_SDK}/bin REQUIRED)
    set(optimizer spirv-hone::tool)
    if(CMAKE_CROSSCOMPILING)
        find_program(SPIRV_HONE_HOST_TOOL spirv-hone NO_CMAKE_FIND_ROOT_PATH REQUIRED)
        set(optimizer ${SPIRV_HONE_HOST_TOOL})
    endif()

    if(NOT DEFINED arg_FLAGS)
        set(arg_FLAGS -O)
    endif()
    if(NOT DEFINED arg_OUTPUT_DIRECTORY)
        set(arg_OUTPUT_DIRECTORY ${target})
    endif()
    if(DEFINED arg_TARGET_ENV)
        list(APPEND arg_GLSLANG_FLAGS --target-env ${arg_TARGET_ENV})
    endif()
    foreach(folder IN LISTS arg_INCLUDE_DIRECTORIES)
        get_filename_component(folder ${folder} ABSOLUTE)
        list(APPEND arg_GLSLANG_FLAGS -I${folder})
    endforeach()
    get_filename_component(folder ${arg_OUTPUT_DIRECTORY} ABSOLUTE BASE_DIR ${CMAKE_CURRENT_BINARY_DIR})
    set(scratch ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.unoptimized)
    file(MAKE_DIRECTORY ${folder} ${scratch})

    set(outputs "")
    foreach(source IN LISTS arg_SOURCES)
        get_filename_component(source ${source} ABSOLUTE)
        get_filename_component(name ${source} NAME)
        set(compiled ${scratch}/${name}.spv)
        set(optimized ${folder}/${name}.spv)
        if(optimized IN_LIST outputs)
            message(FATAL_ERROR "spirv_hone_add_shaders(${target}): two sources are named ${name}")
        endif()
        add_custom_command(OUTPUT ${compiled} DEPENDS ${source} DEPFILE ${compiled}.d COMMENT "Compiling ${name}"
                           COMMAND ${SPIRV_HONE_GLSLANG} -V --quiet ${arg_GLSLANG_FLAGS} --depfile ${compiled}.d
                                   ${source} -o ${compiled} VERBATIM)
        add_custom_command(OUTPUT ${optimized} DEPENDS ${compiled} ${optimizer} COMMENT "Optimizing ${name}"
                           COMMAND ${optimizer} ${arg_FLAGS} ${compiled} -o ${optimized} VERBATIM)
        list(APPEND outputs ${optimized})
        if(arg_EMBED)
            set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/spirv-hone-embed.cmake)
            add_custom_command(OUTPUT ${folder}/${name}.h DEPENDS ${optimized} ${script} COMMENT "Embedding ${name}"
                               COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DMODULE=${optimized}
                                       -DHEADER=${folder}/${name}.h -P ${script} VERBATIM)
            list(APPEND outputs ${folder}/${name}.h)
        endif()
    endforeach()

    add_library(${target} INTERFACE ${outputs})
    target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${folder}>)
endfunction()
