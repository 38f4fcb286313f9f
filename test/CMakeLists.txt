# Every folder here that has a CMakeLists.txt registers its tests with the functions below.
#
# NEEDS takes any of: python glslang glslang-library spirv-tools recent-spirv-tools spirv-tools-library
# spirv-headers spirv-cross glslc vulkan device layer cmocka z3 c++ corpus.
# A test that lacks one is listed as skipped, with the reason.

hone_find_test_tools()
set(found FALSE)
if(TARGET hone-layer)
    set(found TRUE)
endif()
hone_provides(layer found "the Vulkan layer is not built")

# Sets `result` to why one of the needs is not met, or to "".
function(hone_missing result)
    foreach(need IN LISTS ARGN)
        if(NOT DEFINED HONE_LACKS_${need})
            message(FATAL_ERROR "No such test need: ${need}")
        elseif(HONE_LACKS_${need})
            set(${result} "${HONE_LACKS_${need}}" PARENT_SCOPE)
            return()
        endif()
    endforeach()
    set(${result} "" PARENT_SCOPE)
endfunction()

function(hone_skip_test name reason)
    message(STATUS "Test ${name} is skipped: ${reason}")
    add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo "skipped: ${reason}")
    set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "^skipped: ")
endfunction()

# hone_add_test(name COMMAND program args... [NEEDS needs...]). Exit status 77 means skipped.
function(hone_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 test "" "" "COMMAND;NEEDS")
    hone_missing(reason ${test_NEEDS})
    if(reason)
        hone_skip_test(${name} "${reason}")
        return()
    endif()
    set(environment HONE_CORPUS=${HONE_CORPUS} PYTHONPATH=${PROJECT_SOURCE_DIR}/test PYTHONDONTWRITEBYTECODE=1)
    if(NOT HONE_LACKS_device)
        list(APPEND environment VK_DRIVER_FILES=${HONE_LAVAPIPE_ICD})
    endif()
    add_test(NAME ${name} COMMAND ${test_COMMAND})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900 ENVIRONMENT "${environment}")
endfunction()

# hone_add_python_test(name script [ARGS args...] [NEEDS needs...]) runs `script --bin FOLDER args...`.
function(hone_add_python_test name script)
    cmake_parse_arguments(PARSE_ARGV 2 test "" "" "ARGS;NEEDS")
    get_filename_component(script ${script} ABSOLUTE)
    hone_add_test(${name} NEEDS python ${test_NEEDS}
                  COMMAND ${Python3_EXECUTABLE} ${script} --bin $<TARGET_FILE_DIR:spirv-hone> ${test_ARGS})
endfunction()

# hone_add_c_test(name SOURCES files... [LIBRARIES targets...] [ARGS args...] [NEEDS needs...]) builds and
# runs the program test-NAME. It links the library's internals, and cmocka and SPIRV-Tools if it needs them.
function(hone_add_c_test name)
    cmake_parse_arguments(PARSE_ARGV 1 test "" "" "SOURCES;LIBRARIES;ARGS;NEEDS")
    hone_missing(reason ${test_NEEDS})
    if(NOT reason)
        add_executable(test-${name} ${test_SOURCES})
        target_compile_options(test-${name} PRIVATE ${HONE_WARNINGS})
        target_include_directories(test-${name} PRIVATE ${PROJECT_SOURCE_DIR}/test)
        target_link_libraries(test-${name} PRIVATE ${test_LIBRARIES} hone-core)
        if(cmocka IN_LIST test_NEEDS)
            target_link_libraries(test-${name} PRIVATE external::cmocka)
        endif()
        if(spirv-tools-library IN_LIST test_NEEDS)
            target_link_libraries(test-${name} PRIVATE external::spirv-tools)
        endif()
    endif()
    hone_add_test(${name} COMMAND test-${name} ${test_ARGS} NEEDS ${test_NEEDS})
endfunction()

# The other tests start the programs from scripts, which know nothing of an emulator.
if(CMAKE_CROSSCOMPILING)
    add_subdirectory(unit)
    return()
endif()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
    get_filename_component(folder ${suite} DIRECTORY)
    add_subdirectory(${folder})
endforeach()

add_subdirectory(${PROJECT_SOURCE_DIR}/examples/ubershader ${PROJECT_BINARY_DIR}/examples/ubershader)
