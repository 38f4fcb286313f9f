# Finds what the tests use, and says where spirv-hone-check and spirv-hone::compat look. The library and
# spirv-hone need none of it.
#
# The order is: the folder named by the environment variable HONE_PREFIX, external/prefix (which
# external/install fills), the Vulkan SDK, the system. test/harness.py searches in the same order.
#
# Variables that users of the project may set or read start with SPIRV_HONE_. Those that start with HONE_ serve its
# own build and tests.

set(prefixes $ENV{HONE_PREFIX} ${CMAKE_CURRENT_LIST_DIR}/prefix $ENV{VULKAN_SDK})
list(PREPEND CMAKE_PREFIX_PATH ${prefixes})

# Makes `need` unavailable to hone_missing() unless `found` is true.
macro(hone_provides need found reason)
    if(${found})
        set(HONE_LACKS_${need} "")
    else()
        set(HONE_LACKS_${need} "${reason}")
    endif()
endmacro()

function(hone_find_library target header library)
    find_path(HONE_${library}_INCLUDE ${header})
    find_library(HONE_${library}_LIBRARY ${library})
    if(HONE_${library}_INCLUDE AND HONE_${library}_LIBRARY)
        add_library(${target} INTERFACE IMPORTED)
        target_include_directories(${target} INTERFACE ${HONE_${library}_INCLUDE})
        target_link_libraries(${target} INTERFACE ${HONE_${library}_LIBRARY} ${ARGN})
    endif()
endfunction()

macro(hone_find_spirv_tools)
    find_program(HONE_SPIRV_VAL spirv-val)
    hone_provides(spirv-tools HONE_SPIRV_VAL "SPIRV-Tools is not installed")

    set(recent FALSE)
    if(HONE_SPIRV_VAL)
        execute_process(COMMAND ${HONE_SPIRV_VAL} --version OUTPUT_VARIABLE banner)
        if(banner MATCHES "Tools v?([0-9]+\\.[0-9]+)" AND CMAKE_MATCH_1 VERSION_GREATER_EQUAL 2026.2)
            set(recent TRUE)
        endif()
    endif()
    hone_provides(recent-spirv-tools recent "SPIRV-Tools 2026.2 or later is not installed")

    # Some distributions ship these as static archives, which need the C++ runtime.
    find_library(HONE_SPIRV-Tools_LIBRARY SPIRV-Tools)
    set(runtime "")
    if(HONE_SPIRV-Tools_LIBRARY MATCHES "\\.a$")
        set(runtime stdc++ m)
    endif()
    hone_find_library(external::spirv-tools spirv-tools/libspirv.h SPIRV-Tools ${runtime})
    set(found FALSE)
    if(TARGET external::spirv-tools)
        hone_find_library(external::spirv-opt spirv-tools/optimizer.hpp SPIRV-Tools-opt external::spirv-tools)
    endif()
    if(TARGET external::spirv-opt)
        set(found TRUE)
    endif()
    hone_provides(spirv-tools-library found "the SPIRV-Tools libraries and headers are not installed")
endmacro()

# From the version that has visibility.h on, one library holds the front end and the writer of SPIR-V.
macro(hone_find_glslang_library)
    hone_find_library(external::glslang-limits glslang/Public/resource_limits_c.h glslang-default-resource-limits)
    set(found FALSE)
    if(TARGET external::glslang-limits)
        hone_find_library(external::glslang glslang/Include/visibility.h glslang external::glslang-limits)
    endif()
    if(TARGET external::glslang AND NOT HONE_glslang_LIBRARY MATCHES "\\.a$")
        set(found TRUE)
    endif()
    hone_provides(glslang-library found "a recent glslang is not installed as a shared library")
endmacro()

# Lavapipe from before Vulkan 1.4 (Mesa 25) lacks features that the test shaders use.
macro(hone_find_lavapipe)
    foreach(prefix IN LISTS CMAKE_PREFIX_PATH CMAKE_SYSTEM_PREFIX_PATH)
        find_file(HONE_LAVAPIPE_ICD NAMES lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json lvp_icd.json
                  PATHS ${prefix}/share/vulkan/icd.d NO_DEFAULT_PATH)
    endforeach()
    set(found FALSE)
    if(HONE_LAVAPIPE_ICD AND Vulkan_FOUND)
        file(READ ${HONE_LAVAPIPE_ICD} manifest)
        string(JSON version GET "${manifest}" ICD api_version)
        if(version VERSION_GREATER_EQUAL 1.4)
            set(found TRUE)
        endif()
    endif()
    hone_provides(device found "the Vulkan loader, its headers or lavapipe from Mesa 25 or later is not installed")
endmacro()

macro(hone_find_test_tools)
    find_package(Vulkan QUIET)
    find_package(Python3 3.10 QUIET COMPONENTS Interpreter)
    hone_provides(python Python3_FOUND "Python 3.10 or later is not installed")

    find_program(SPIRV_HONE_GLSLANG NAMES glslang glslangValidator NAMES_PER_DIR)
    hone_provides(glslang SPIRV_HONE_GLSLANG "glslang is not installed")

    find_program(HONE_SPIRV_CROSS spirv-cross)
    hone_provides(spirv-cross HONE_SPIRV_CROSS "SPIRV-Cross is not installed")

    find_program(HONE_GLSLC glslc)
    hone_provides(glslc HONE_GLSLC "glslc is not installed")

    find_program(HONE_Z3 z3)
    hone_provides(z3 HONE_Z3 "Z3 is not installed")

    if(CMAKE_CROSSCOMPILING)
        list(APPEND CMAKE_FIND_ROOT_PATH ${PROJECT_SOURCE_DIR}/external/arm)
    endif()
    hone_find_library(external::cmocka cmocka.h cmocka)
    hone_provides(cmocka HONE_cmocka_INCLUDE "cmocka is not installed")

    find_path(HONE_SPIRV_HEADERS spirv/unified1/extinst.nonsemantic.shader.debuginfo.grammar.json)
    hone_provides(spirv-headers HONE_SPIRV_HEADERS "SPIRV-Headers 1.4.350 or later is not installed")

    hone_provides(vulkan Vulkan_FOUND "the Vulkan loader and its headers are not installed")
    hone_provides(c++ CMAKE_CXX_COMPILER_LOADED "there is no C++ compiler")

    # The default is not cached, and the glob makes a build notice a download.
    set(HONE_CORPUS "" CACHE PATH "The folder of real shaders that the corpus tests read, if not the usual one")
    file(GLOB downloaded CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/external/corpus)
    get_filename_component(beside ${PROJECT_SOURCE_DIR}/../shared/corpus ABSOLUTE)
    if(NOT HONE_CORPUS AND NOT downloaded AND IS_DIRECTORY ${beside})
        set(HONE_CORPUS ${beside})
    elseif(NOT HONE_CORPUS)
        set(HONE_CORPUS ${PROJECT_SOURCE_DIR}/external/corpus)
    endif()
    set(found FALSE)
    if(IS_DIRECTORY ${HONE_CORPUS})
        set(found TRUE)
    endif()
    hone_provides(corpus found "there is no corpus at ${HONE_CORPUS}: run external/download_corpus.py")

    hone_find_spirv_tools()
    hone_find_glslang_library()
    hone_find_lavapipe()
endmacro()
